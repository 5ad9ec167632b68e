"""Makes inputs, measures whole processes, and prints the table."""
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNNEL = ("JVM", "native")
NIFI_FILE_BYTES = 10 << 20


@dataclass(order=True)
class Cost:
    wall: float
    cpu: float
    peak_mb: float


class Bench:
    def __init__(self, tools, options, scratch):
        self.tools, self.options, self.scratch = tools, options, scratch
        self.output = scratch / "output"
        self.faults = 0
        for name in self.having(*RUNNEL):
            subprocess.run([*tools[name], "--version"], check=True, stdout=subprocess.DEVNULL)  # Builds, if needed.
        print(f"Seed {options.seed}, {os.cpu_count()} cores. A ratio is the peer's figure over Runnel's: wall, CPU, memory.\n")
        print("| Job | Tool | Wall s | CPU s | Peak MB | Ratios |\n|---|---|--:|--:|--:|---|")

    def having(self, *names):
        return [name for name in names if name in self.tools]

    def wants(self, job):
        return re.search(self.options.only, job)

    def scaled(self, rows):
        return max(1, round(rows * self.options.scale))

    def data(self, name, rows):
        file = self.scratch / f"{name}-{rows}"
        if not file.exists():
            with file.open("wb") as out:
                subprocess.run([ROOT / "bench/data", name, str(rows), self.options.seed], stdout=out, check=True)
        return file

    def in_parts(self, file):
        """NiFi holds each input whole in memory, so it gets a large one in pieces."""
        parts = []
        with file.open("rb") as whole:
            while piece := whole.read(NIFI_FILE_BYTES) + whole.readline():
                parts.append(file.with_name(f"{file.name}.{len(parts)}"))
                parts[-1].write_bytes(piece)
        return parts

    def flow_command(self, tool, flow, inputs, each_line=False):
        return [*self.tools[tool], "run", flow, "--state", self.scratch / "state",
                *(word for file in inputs for word in ("--input", file)), *(["--each-line"] if each_line else [])]

    def measure(self, tool, command, before=lambda: None, runs=None):
        """The median cost of a command, or None if it fails. What it wrote is left in self.output."""
        costs = []
        for _ in range(runs or (1 if tool == "NiFi" else self.options.runs)):
            before()
            # GNU time forks from a small process; a child of this one would inherit its peak memory.
            usage = self.scratch / "usage"
            with self.output.open("wb") as out:
                began = time.perf_counter()
                ended = subprocess.run(["time", "-f", "%U %S %M", "-o", usage, *command], stdout=out, stderr=subprocess.PIPE)
                wall = time.perf_counter() - began
            if ended.returncode:
                self.fault(f"{tool} exited with {ended.returncode}: {ended.stderr.decode()[-500:]}")
                return None
            user, system, peak_kb = map(float, usage.read_text().split())
            costs.append(Cost(wall, max(user + system, 0.01), peak_kb / 1024))
        return sorted(costs)[len(costs) // 2]

    def fault(self, message):
        self.faults += 1
        print(message, file=sys.stderr)

    def report(self, job, costs, results):
        """Prints a row for each tool. Results are what each one made, which must be the same."""
        costs = {tool: cost for tool, cost in costs.items() if cost}
        if len({results[tool] for tool in costs}) > 1:
            self.fault(f"{job}: the results differ: {results}")
            job += " (results differ)"
        for tool, cost in costs.items():
            ratios = [f"{peer} {theirs.wall / cost.wall:.1f}x, {theirs.cpu / cost.cpu:.1f}x, {theirs.peak_mb / cost.peak_mb:.1f}x"
                      for peer, theirs in costs.items() if tool in RUNNEL and peer not in RUNNEL]
            print(f"| {job} | {tool} | {cost.wall:.{3 if cost.wall < 1 else 2}f} | {cost.cpu:.2f} | {cost.peak_mb:.0f} | {'; '.join(ratios)} |", flush=True)
            job = ""
