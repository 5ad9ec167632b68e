"""Jobs with a file in and a file out."""
import hashlib
import mmap
import re
import subprocess

from .bench import ROOT, RUNNEL

WORKLOADS = {"alarms": 6_000_000, "logs": 40_000_000, "weather": 1_200_000}
AVRO_MAGIC = b"Obj\x01"


def start(bench):
    for name in WORKLOADS:
        if bench.wants(name):
            compare(bench, f"{name}, one row", bench.options.workloads / f"{name}.yaml", bench.data(name, 1),
                    each_line=name == "weather", runs=9)


def workloads(bench):
    for name, rows in WORKLOADS.items():
        if bench.wants(name):
            rows = bench.scaled(rows)
            compare(bench, f"{name}, {rows:,} rows", bench.options.workloads / f"{name}.yaml", bench.data(name, rows),
                    each_line=name == "weather", split=True, duckdb=None if name == "weather" else name)


def cases(bench):
    for flow in sorted((ROOT / "bench/cases").glob("*.yaml")):
        if bench.wants(flow.stem):
            case(bench, flow)


def case(bench, flow, parameters=()):
    """The flow names its input on its first line: # data: NAME ROWS [each-line] [any-order]"""
    name, rows, *flags = flow.read_text().splitlines()[0].removeprefix("# data:").split()
    compare(bench, flow.stem, flow, bench.data(name, bench.scaled(int(rows))), "each-line" in flags, parameters,
            any_order="any-order" in flags)


def compare(bench, job, flow, file, each_line, parameters=(), split=False, duckdb=None, runs=None, any_order=False):
    commands = {tool: [*bench.flow_command(tool, flow, bench.in_parts(file) if split and tool == "NiFi" else [file], each_line),
                       *parameters] for tool in bench.having(*RUNNEL, "NiFi")}
    if duckdb and "DuckDB" in bench.tools:
        commands["DuckDB"] = [*bench.tools["DuckDB"], duckdb, file]
    costs, digests = {}, {}
    for tool, command in commands.items():
        costs[tool] = bench.measure(tool, command, runs=runs)
        with as_text(bench, bench.output).open("rb") as text:
            digests[tool] = (digest_in_any_order(text) if any_order else hashlib.file_digest(text, "sha1")).hexdigest()
    bench.report(job, costs, digests)


def digest_in_any_order(json):
    return hashlib.sha1(b"".join(sorted(re.findall(rb"\{[^{}]*}", json.read()))))


def as_text(bench, output):
    """The output itself or, if it is one or more Avro files back to back, their records as CSV."""
    with output.open("rb") as file:
        if file.read(4) != AVRO_MAGIC:
            return output
        whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    starts = [found.start() for found in re.finditer(re.escape(whole[:16]), whole)]
    parts = [output.with_suffix(f".{start}") for start in starts] if len(starts) > 1 else []
    for part, first, end in zip(parts, starts, [*starts[1:], None]):
        part.write_bytes(whole[first:end])
    text = output.with_suffix(".csv")
    with text.open("wb") as out:
        subprocess.run(bench.flow_command("JVM", ROOT / "bench/harness/avro-to-csv.yaml", parts or [output]), stdout=out, check=True)
    return text
