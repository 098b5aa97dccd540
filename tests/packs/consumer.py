"""A consumer that reads packs by the Census MCP server's rules, and shares no code with ours."""

import json
import re
import sqlite3
from contextlib import closing


class Consumer:
    def __init__(self, folder, pack="acs"):
        self.rows, self.threads = {}, []
        while pack:
            path = folder / f"{pack}.db"
            assert path.exists(), f"{path.name} is missing"
            with closing(sqlite3.connect(path)) as database:
                database.row_factory = sqlite3.Row
                self.rows[pack] = [dict(row) for row in database.execute("SELECT * FROM context")]
                self.threads += map(tuple, database.execute("SELECT * FROM threads"))
                [(pack,)] = database.execute(
                    "SELECT parent_pack FROM packs WHERE pack_id = ?", [pack]
                )

    def by_topics(self, topics, domain=None):
        return [
            row | {"provenance": json.loads(row["provenance"])}
            for pack, rows in self.rows.items()
            for row in rows
            if domain in (None, pack) and set(topics) & set(json.loads(row["triggers"]))
        ]


def compile_staging(folder):
    """The items of a staging folder, checked as the server's compiler checks them."""
    manifest = json.loads((folder / "manifest.json").read_text("cp1252"))
    assert isinstance(manifest["version"], str)
    assert manifest["pack_id"] == folder.name
    assert manifest["pack_name"]
    items = {}
    for path in sorted(set(folder.glob("*.json")) - {folder / "manifest.json"}):
        for item in json.loads(path.read_text("cp1252")):
            assert re.fullmatch(r"[A-Z]+-[A-Z]+-\d{3}", item["context_id"])
            assert item["context_id"] not in items
            assert item["latitude"] in {"none", "narrow", "wide", "full"}
            assert all(isinstance(item[key], str) for key in ("domain", "category", "context_text"))
            assert item["provenance"]["sources"]
            assert all(source["document"] for source in item["provenance"]["sources"])
            items[item["context_id"]] = item
    return manifest, items
