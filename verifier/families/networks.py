"""Small social networks, from networkx."""

from verifier.families.building import Family
from verifier.model.concept_class import ConceptClass, from_dense


def _network(name: str, maker: str, summary: str) -> Family:
    def build() -> ConceptClass:
        import networkx

        graph = getattr(networkx, maker)()
        names = [str(vertex) for vertex in graph]
        return from_dense(
            networkx.to_numpy_array(graph, weight=None), concept_names=names, point_names=names
        )

    return Family(name, (), f"{summary}, from networkx.", build)


karate = _network("karate", "karate_club_graph", "Zachary's karate club")
les_miserables = _network(
    "les-miserables", "les_miserables_graph", "Knuth's characters of Les Misérables"
)
florentine = _network(
    "florentine", "florentine_families_graph", "Marriages between Florentine families"
)
davis = _network(
    "davis", "davis_southern_women_graph", "Davis, Gardner and Gardner's women and events"
)
