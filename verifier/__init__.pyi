import verifier.api.questions as _questions

from . import learn as learn
from .api.bundles import BundleResult as BundleResult
from .api.bundles import bundle as bundle
from .api.bundles import check_bundle as check_bundle
from .api.checking import CheckResult as CheckResult
from .api.checking import check as check
from .api.drawing import draw as draw
from .api.export import DecodeResult as DecodeResult
from .api.export import decode as decode
from .api.export import encode as encode
from .api.good_sets import excellent as excellent
from .api.good_sets import good as good
from .api.questions import compression as compression
from .api.questions import halfgraph as halfgraph
from .api.questions import ldim as ldim
from .api.questions import nctd as nctd
from .api.questions import randomized as randomized
from .api.reading import convert as convert
from .api.reading import generate as generate
from .api.reading import read as read
from .api.reading import read_each as read_each
from .api.regularity import regularity as regularity
from .api.tables import table as table
from .api.theorems import excellent_by_splitting as excellent_by_splitting
from .api.theorems import good_by_splitting as good_by_splitting
from .api.theorems import good_partition as good_partition
from .api.theorems import hodges as hodges
from .api.theorems import report as report
from .benchmarking.campaign import BenchResult as BenchResult
from .benchmarking.campaign import bench as bench
from .checking.assurance import Assurance as Assurance
from .engines.result import Interrupted as Interrupted
from .engines.result import Result as Result
from .families.by_definition import aggregate as aggregate
from .families.by_definition import define as define
from .model.concept_class import ConceptClass as ConceptClass
from .questions.good.result import SetResult as SetResult
from .questions.regularity.result import RegularityResult as RegularityResult
from .runtime.errors import EngineError as EngineError
from .runtime.errors import InputError as InputError
from .synthesis.extremal import ExtremalResult as ExtremalResult
from .synthesis.extremal import extremal as extremal
from .synthesis.maximising import MaximiseResult as MaximiseResult
from .synthesis.maximising import maximise as maximise
from .synthesis.refutation import refute as refute
from .synthesis.result import RefuteResult as RefuteResult
from .tables.result import TableResult as TableResult
from .tables.rows import TableRow as TableRow
from .theorems.hodges import HodgesResult as HodgesResult
from .theorems.report import Report as Report
from .theorems.splitting import ExcellentSplitResult as ExcellentSplitResult
from .theorems.splitting import PartitionResult as PartitionResult
from .theorems.splitting import SplitResult as SplitResult
from .theorems.sweep import SweepResult as SweepResult
from .theorems.sweep import sweep as sweep

__version__: str
eluder: _questions.QuestionFunction
hollow_star: _questions.QuestionFunction
membership: _questions.QuestionFunction
rtd: _questions.QuestionFunction
self_directed: _questions.QuestionFunction
star: _questions.QuestionFunction
teaching: _questions.QuestionFunction
vc: _questions.QuestionFunction
