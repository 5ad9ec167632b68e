"""The workloads with a database as their last step, beside the database's own bulk load."""
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from .bench import ROOT, RUNNEL
from .files import as_text

TABLES = {
    "alarms": """id varchar(100) primary key, project_id bigint, type int, level int, content text, is_solved int,
        result varchar(100), start_ts bigint, remote_time varchar(30), device_names text, threshold double precision,
        realtime_value double precision""",
    "weather": "city text, time text, cloud text, sky text, degrees text, wind text"}
CHECKS = {"alarms": "count(*), sum(start_ts), sum(type), sum(length(id)), count(threshold)",
          "weather": "count(*), count(distinct time), sum(length(city))"}
LAST_STEPS = {
    "alarms": "{type: PutDatabaseRecord, properties: {Record Reader: stored, Database Connection Pooling Service: db, "
              "Statement Type: INSERT, Table Name: alarms}}",
    "weather": "{type: PutSQL, properties: {JDBC Connection Pool: db}}"}


class PostgreSql:
    name, driver, options = "PostgreSQL", "org.postgresql.Driver", "&reWriteBatchedInserts=true"

    def __init__(self, url):
        self.url = url

    def command(self, sql):
        return ["psql", "-qAt", self.url.removeprefix("jdbc:"), "-c", sql]

    def bulk_load(self, csv):
        return self.command(f"\\copy alarms from '{csv}' csv")


class MySql:
    name, driver, options = "MySQL", "com.mysql.cj.jdbc.Driver", "&rewriteBatchedStatements=true"

    def __init__(self, url):
        self.url = url.replace("/mysql?", "/bench?") + "&createDatabaseIfNotExist=true"
        self.port = re.search(r":(\d+)/", url)[1]

    def command(self, sql):
        return ["mysql", "--no-defaults", "-N", "-uroot", "-h127.0.0.1", f"-P{self.port}", "--local-infile",
                "--default-character-set=utf8mb4", "-e", f"create database if not exists bench; use bench; {sql}"]

    def bulk_load(self, csv):
        return self.command(f"""load data local infile '{csv}' into table alarms fields terminated by ','
            (id, project_id, type, level, content, is_solved, @r, start_ts, remote_time, device_names, @t, @v)
            set result = nullif(@r, ''), threshold = nullif(@t, ''), realtime_value = nullif(@v, '')""")


@contextmanager
def servers(bench):
    script, data = ROOT / "bin/test-servers", bench.scratch / "servers"
    bench.scratch.chmod(0o711)
    os.environ["PATH"] += f":{os.environ.get('XDG_CACHE_HOME', Path.home() / '.cache')}/runnel/mysql/bin"
    try:
        postgres, mysql = re.findall(r"'(.*)'", subprocess.check_output([script, "start", data], text=True))
        yield PostgreSql(postgres), MySql(mysql)
    finally:
        subprocess.run([script, "stop", data], check=True)
        shutil.rmtree(data, ignore_errors=True)


def run(bench):
    with servers(bench) as (postgres, mysql):
        store(bench, "alarms", 2_000_000, postgres)
        store(bench, "alarms", 1_000_000, mysql)
        store(bench, "weather", 100_000, postgres)


def store(bench, name, rows, database):
    rows = bench.scaled(rows)
    job = f"{name} into {database.name}, {rows:,} rows"
    if not bench.wants(job):
        return
    file, workload = bench.data(name, rows), bench.options.workloads / f"{name}.yaml"
    flow = bench.scratch / "store.yaml"
    flow.write_text(ending_in(database, name, workload.read_text()))
    commands = {tool: bench.flow_command(tool, flow, bench.in_parts(file) if tool == "NiFi" else [file], name == "weather")
                for tool in bench.having(*RUNNEL, "NiFi")}
    if name == "alarms":
        bench.measure("JVM", bench.flow_command("JVM", workload, [file]), runs=1)
        commands["bulk load"] = database.bulk_load(as_text(bench, bench.output))

    def query(sql):
        return subprocess.run(database.command(sql), check=True, capture_output=True, text=True).stdout

    costs, stored = {}, {}
    for tool, command in commands.items():
        costs[tool] = bench.measure(tool, command, lambda: query(f"drop table if exists {name}; create table {name} ({TABLES[name]})"))
        stored[tool] = query(f"select {CHECKS[name]} from {name}")
    bench.report(job, costs, stored)


def ending_in(database, name, flow):
    """The flow with a database step in place of its output. NiFi gets the URL option that makes it fastest."""
    pool = (f"  stored: {{type: AvroReader}}\n  db: {{type: DBCPConnectionPool, properties: {{"
            f"Database Connection URL: '{database.url}{database.options}', Database Driver Class Name: {database.driver}}}}}\n")
    flow = flow.replace("to: output", "to: store")
    flow = flow.replace("services:\n", "services:\n" + pool) if "services:\n" in flow else "services:\n" + pool + flow
    return f"{flow}  store: {LAST_STEPS[name]}\n"
