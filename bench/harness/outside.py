"""Steps that reach a folder, a web server or a database."""
import re
import shutil
import subprocess

from . import databases, files, serving
from .bench import ROOT, RUNNEL

TABLE_ROWS, LOG_LINES, SMALL_FILES = 3_000_000, 5_000_000, 10_000


def run(bench):
    folder = bench.scratch / "folder"
    (folder / "small").mkdir(parents=True)
    for number, line in enumerate(bench.data("logs", SMALL_FILES).read_text().splitlines()):
        (folder / f"small/{number}.json").write_text(line)
    shutil.copy(bench.data("logs", bench.scaled(LOG_LINES)), folder / "large.log")
    with databases.servers(bench) as (postgres, _), serving.server(bench, "JVM") as (address, _):
        subprocess.run(postgres.command(f"""create table people as select id, md5(id::text) as name, id % 90 as age
            from generate_series(1, {bench.scaled(TABLE_ROWS)}) id"""), check=True)
        values = {"folder": folder, "api": address, "db-url": postgres.url}
        for flow in sorted((ROOT / "bench/outside").glob("*.yaml")):
            if bench.wants(flow.stem):
                used = set(re.findall(r"#\{(.*?)}", flow.read_text()))
                time(bench, flow, [word for name in used for word in ("-p", f"{name}={values[name]}")])


def time(bench, flow, parameters):
    if flow.read_text().startswith("# data:"):
        files.case(bench, flow, parameters)
        return
    costs = {tool: bench.measure(tool, [*bench.flow_command(tool, flow, []), "--once", *parameters],
                                 before=lambda: shutil.rmtree(bench.scratch / "state", ignore_errors=True))
             for tool in bench.having(*RUNNEL)}
    bench.report(flow.stem, costs, dict.fromkeys(costs))
