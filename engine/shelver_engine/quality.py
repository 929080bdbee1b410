"""The values that `Project.evaluate` takes and gives, and their charts and reports."""

from shelver_engine.evaluation.comparison import chosen_method as chosen_method
from shelver_engine.evaluation.confusion import Cell as Cell
from shelver_engine.evaluation.confusion import Confusion as Confusion
from shelver_engine.evaluation.coverage import SURE_RATES as SURE_RATES
from shelver_engine.evaluation.findings import Findings as Findings
from shelver_engine.evaluation.problems import ConfusedPair as ConfusedPair
from shelver_engine.evaluation.problems import Copy as Copy
from shelver_engine.evaluation.problems import TinyClass as TinyClass
from shelver_engine.evaluation.report import ClassFigures as ClassFigures
from shelver_engine.evaluation.report import Report as Report
from shelver_engine.evaluation.reports.charts import Chart as Chart
from shelver_engine.evaluation.reports.charts import Point as Point
from shelver_engine.evaluation.reports.charts import axes_chart as axes_chart
from shelver_engine.evaluation.reports.charts import coverage_chart as coverage_chart
from shelver_engine.evaluation.reports.charts import learning_chart as learning_chart
from shelver_engine.evaluation.reports.files import write_csv as write_csv
from shelver_engine.evaluation.reports.files import write_html as write_html
from shelver_engine.evaluation.reports.printing import report_json as report_json
from shelver_engine.evaluation.reports.printing import report_text as report_text
from shelver_engine.evaluation.reports.tables import method_table as method_table
from shelver_engine.evaluation.study import MAX_SPLITS as MAX_SPLITS
from shelver_engine.evaluation.study import NoSuchCorpus as NoSuchCorpus
from shelver_engine.evaluation.study import Splitting as Splitting
from shelver_engine.evaluation.suspects import Suspect as Suspect
from shelver_engine.evaluation.trials import NO_SUGGESTION as NO_SUGGESTION
from shelver_engine.evaluation.wording import percent as percent
