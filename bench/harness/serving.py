"""The weather transform over HTTP, beside a route in the same server that does nothing. Needs wrk."""
import re
import subprocess
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from .bench import RUNNEL

SECONDS = 6


@contextmanager
def server(bench, tool):
    command = [*bench.flow_command(tool, bench.options.workloads / "weather.yaml", []), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0], process.pid
        finally:
            process.terminate()


def run(bench):
    document = bench.data("weather", 1)
    script = bench.scratch / "post.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = io.open("{document}"):read("*a")\n')
    for tool in bench.having(*RUNNEL):
        expected = subprocess.check_output(bench.flow_command(tool, bench.options.workloads / "weather.yaml", [document]))
        with server(bench, tool) as (address, pid):
            if urllib.request.urlopen(address, document.read_bytes()).read() != expected:
                bench.fault(f"{tool} answers differently over HTTP")
            for path in ("", "health"):
                rate(bench, script, address + path)  # Warms up.
            transform, empty = rate(bench, script, address), rate(bench, script, address + "health")
            peak_mb = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
            print(f"| weather by HTTP, 64 connections | {tool} | | | {peak_mb:.0f} | "
                  f"{transform:,.0f} a second: {transform / empty:.0%} of an empty route's {empty:,.0f} |", flush=True)


def rate(bench, script, url):
    report = subprocess.run(["wrk", "-t1", "-c64", f"-d{SECONDS}s", "-s", script, url], check=True, capture_output=True, text=True).stdout
    if "Non-2xx" in report or "Socket errors" in report:
        bench.fault(report)
    return float(re.search(r"Requests/sec:\s+(\S+)", report)[1])
