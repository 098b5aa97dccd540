"""A throw-away Neo4j Community, run from the libraries that Maven fetches."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from neo4j import GraphDatabase

from tests.services import LOOPBACK, free_port, unavailable

HERE = Path(__file__).parent
JAVA_OPTIONS = [
    *(
        f"--add-opens=java.base/{name}=ALL-UNNAMED"
        for name in ("java.io", "java.nio", "sun.nio.ch")
    ),
    # The server lives for seconds, so starting quickly is all that counts.
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"),
]


@contextmanager
def running(folder):
    """Yields the server's address and the password of its user, neo4j."""
    port = free_port()
    java = ["java", *JAVA_OPTIONS, "-cp", _class_path(folder), HERE / "Quarry.java"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*java, folder / "data", str(port)], **pipes) as server:
        assert "ready\n" in server.stdout, "Neo4j did not start"
        uri, password = f"bolt://{LOOPBACK}:{port}", secrets.token_hex()
        with GraphDatabase.driver(uri, auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password"
            driver.execute_query(change, password=password, database_="system")
        yield uri, password


def _class_path(folder):
    """Only CI downloads the libraries unasked: they come to 130 MB."""
    maven = shutil.which("mvn")
    if not maven or not shutil.which("java"):
        unavailable("Neo4j needs Java 17 and Maven on PATH")
    listing = folder / "class-path"
    offline = [] if os.environ.get("CI") else ["--offline"]
    command = [maven, "-B", "-q", *offline, "-f", HERE / "pom.xml", f"-Dmdep.outputFile={listing}"]
    if subprocess.run(command, check=False).returncode:
        unavailable("Neo4j has not been downloaded: run `make neo4j`")
    return listing.read_text()
