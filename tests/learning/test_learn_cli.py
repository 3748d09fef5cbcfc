import pytest

from verifier.cli.learn import learn as learn_group
from verifier.learning.intervals import Figure
from verifier.learning.text import _cell

CLASS = "name,a,b,#c\nnone,0,0,0\nfirst,1,0,0\nsecond,0,1,0\nthird,0,0,1\n"
ARGUMENTS = {
    "soa": ["--examples", "examples.csv"],
    "adversary": ["--learner", "halving"],
    "pec": ["--distribution", "weights.csv"],
    "define": [],
    "cover": ["--examples", "examples.csv", "--list"],
    "sample": ["--trials", 20],
    "majority": [],
    "largeness": [],
    "agnostic": ["--examples", "examples.csv"],
    "private": ["--epsilon", 1, "--delta", "1e-6", "--target", "second", "--size", 3000],
    "stability": ["--learner", "stable", "--size", 30, "--target", "second", "--trials", 50],
    "pac": ["--epsilon", "0.2", "--delta", "1/10", "--simulate", "--noise", 0.1, "--trials", 20],
}


@pytest.fixture
def learn(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *arguments, examples="a,0\nb,1\n", weights="a,1\nb,3\n"):
        for name, text in {"class": CLASS, "examples": examples, "weights": weights}.items():
            (tmp_path / f"{name}.csv").write_text(text)
        return cli("learn", command, "class.csv", *ARGUMENTS[command], *arguments)

    return run


@pytest.mark.parametrize("command", learn_group.commands)
def test_each_command_is_repeatable_and_stops_at_its_limit(learn, command):
    text = learn(command)
    assert (text.code, text.err) == (0, "")
    assert learn(command).out == text.out
    assert learn(command, "--json").json.get("holds") is not False
    assert learn(command, "--time-limit", 0).code == 3


def test_the_promised_keys(learn):
    soa = learn("soa", "--json").json
    assert (soa["mistakes"], soa["mind_changes"], soa["hypothesis"]) == (1, 1, [0, 1, 0])
    assert learn("adversary", "--json").json["mistakes"] == 1
    pac = learn("pac", "--json").json
    assert (pac["chebyshev"], pac["hoeffding"], pac["erm"]) == (1000, 55, 220)
    agnostic = learn("agnostic", "--json", examples="a,0\na,1\na,1\n").json
    assert agnostic["best_concept_mistakes"] == 1
    assert agnostic["expected_mistakes"] - 1 == agnostic["regret"] <= agnostic["bound"]
    private = learn("private", "--json", "--batches", 200).json
    assert (private["hypothesis"], private["threshold"], private["batches"]) == ([0, 1, 0], 28, 200)
    largeness = learn("largeness", "--json", "--majority", "counting").json
    assert (largeness["holds"], largeness["chain"]) == (True, 2)
    privacy = learn("stability", "--learner", "erm", "--json").json["privacy"]
    assert (privacy["epsilon"], privacy["exact"]) == ("Infinity", True)


def test_what_is_out_of_reach_is_said(learn):
    assert learn("cover", "--length", 100, "--verify").code == 3
    assert "too few trials" in learn("sample", "--delta", "0.01").out
    assert "too few trials" not in learn("sample", "--delta", "0.05").out


def test_the_seed_matters(learn):
    assert learn("pec", "--seed", 1).out != learn("pec", "--seed", 2).out


@pytest.mark.parametrize("command", ["soa", "agnostic", "pec", "sample", "pac"])
def test_curves_are_plotted(learn, command, tmp_path):
    assert learn(command, "--plot", "curve.svg").code == 0
    for column in learn(command, "--json").json["curve"]:
        assert column in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    "examples",
    [
        "point,label\na,0\nb,1\n",
        "x;y\r\na;-1\r\nb;+1\r\n",
        '\ufeff"a"\tfalse\n\n# a remark\n"b"\tTRUE\n',
        "a 0.0\nb 1.0",
        "label,point\n0,a\n1,b\n",
        'b,1,\n"#c",0,\n',
    ],
)
def test_examples_as_people_write_them(learn, examples):
    result = learn("soa", "--json", examples=examples).json
    assert (result["examples"], result["hypothesis"]) == (2, [0, 1, 0])


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ("point,label\na,1\n\nb,0\nb,1\n", "line 5: no concept fits the stream once example 3"),
        ("a,0\na,1\n", "line 2: no concept fits"),  # though the SOA ignores the first
        ("z,O\nb,1\n", "line 1: no point is called 'z'"),
        ("z,y\nb,n\n", "line 1: no point is called 'z'"),
        ("z,1\n", "line 1: no point is called 'z'"),
        ("a,one\n", "line 1: a label must be 0 or 1, not 'one'"),
        ("a,0\nb,2\n", "line 2: a label must be 0 or 1"),
        ("a,0\nb\n", "line 2: expected two cells"),
        ("a,0\n#c,1\n", "line 2: '#c' looks like a comment"),
    ],
)
def test_bad_examples(learn, examples, message):
    result = learn("soa", examples=examples)
    assert (result.code, result.out) == (2, "")
    assert f"examples.csv, {message}" in result.err


@pytest.mark.parametrize("weights", ["a,1/4\nb,3/4", "point;weight\na;0,25\nb;0,75", "a 1e1\nb 30"])
def test_weights_as_people_write_them(learn, weights):
    assert learn("pec", weights=weights).out == learn("pec").out


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("a,-1", "not negative"),
        ("a,1/0", "must be a number"),
        ("a,nan", "must be a number"),
        ("a,1e999999999", "must be a number"),
        ("a,1\na,2", "line 2: this point already has a weight"),
        ("a;1,200", "line 1: '1,200' may be thousands"),
        ("a;0,5\nb;1.200", "line 2: '1.200' may be thousands"),
        ("point,weight", "weights.csv: it holds no data"),
        ("a,0", "no weight is above 0"),
    ],
)
def test_bad_weights(learn, weights, message):
    result = learn("pec", weights=weights)
    assert result.code == 2 and message in result.err


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        ("pac", ["--epsilon", 0], "epsilon must be above 0 and below 1"),
        ("pac", ["--noise", 0.5], "below 1/2"),
        ("sample", ["--size", 20, "--length", 10], "from 1 to 10"),
        ("cover", ["--length", 1], "from 2"),
        ("cover", ["--length", 10**9], "to 1000000"),
        ("define", ["--concept", "nobody"], "no concept is called"),
        ("stability", ["--epsilon", 1], "only to the learner exponential"),
        ("stability", ["--batches", 2], "only to the learner private"),
        ("stability", ["--learner", "private"], "delta must be above 0"),
        ("private", ["--examples", "examples.csv"], "are for a simulation"),
        ("private", ["--epsilon", "1e-9"], "epsilon is too small"),
        ("private", ["--batches", 0], "batches must be an integer"),
        ("largeness", ["--majority", "most"], "give ldim, counting or FILE.py:function"),
        ("largeness", ["--majority", "absent.py:f"], "absent.py: there is no such file"),
        ("largeness", ["--max-chain", 3], "for your own relation"),
        ("pec", ["--plot", "weights.csv"], "must end in"),
    ],
)
def test_bad_options(learn, command, arguments, message):
    result = learn(command, *arguments)
    assert result.code == 2 and message in result.err


def test_printed_bounds_are_rounded_outwards():
    assert _cell(Figure(0.5, 0.099996, 0.90001, False)) == "0.5 (0.09999 to 0.9001)"
    assert _cell(Figure(None, 999.96, 12345.1, False)) == "999.9 to 12,346"
