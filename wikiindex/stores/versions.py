"""The versions of the index on a server: finding the one in use, and publishing a new one."""

from typing import Any

from wikiindex.errors import WikiIndexError
from wikiindex.progress import Progress, unwatched
from wikiindex.stores import server
from wikiindex.stores.connection import Connection, ServerSettings
from wikiindex.stores.protocol import ConceptStore, IndexInfo


class Versions:
    def __init__(self, settings: ServerSettings) -> None:
        self._connection = Connection(settings)
        self._alias = settings.alias
        self._stores: dict[str, server.ServerStore] = {}

    def active(self) -> server.ServerStore:
        """The version that the alias names now. Its cache lasts for as long as that stays so."""
        found = self._metas(self._alias)
        if len(found) != 1:
            product, address = self._connection.settings.product, self._connection.address
            raise WikiIndexError(
                f"{product} at {address} has no concept index called {self._alias}. "
                "Run `qfsum wikiindex copy starter server`, or build one."
            )
        [(index, meta)] = found.items()
        store = self._stores.get(index) or server.ServerStore(
            self._connection, index, IndexInfo(**meta["qfsum"])
        )
        self._stores = {index: store}
        return store

    def has_active(self) -> bool:
        return bool(self._metas(self._alias))

    def publish(self, source: ConceptStore, progress: Progress = unwatched) -> None:
        """Load a new index, then switch to it. Run again after a stop, it carries on."""
        call, info = self._connection.call, source.info
        index = f"{self._alias}-{info.version}"
        self._load(source, index, progress)
        call(lambda client: client.indices.refresh(index=index))
        stored = call(lambda client: client.count(index=index))["count"]
        if stored != server.document_count(info):
            self._record(index, info, loaded=0)
            raise WikiIndexError(
                f"Index {index} is incomplete, with {stored:,} documents. Run this again."
            )
        earlier = self._metas(self._alias).keys() - {index}
        actions = [{"remove": {"index": name, "alias": self._alias}} for name in earlier]
        actions.append({"add": {"index": index, "alias": self._alias}})
        # The actions of one request take effect together.
        call(lambda client: client.indices.update_aliases(body={"actions": actions}))
        # Jobs may still be reading the one just replaced. Anything older is of no more use.
        for name, meta in self._metas(f"{self._alias}-*").items():
            if (
                earlier
                and name not in {index, *earlier}
                and name == f"{self._alias}-{meta['qfsum']['version']}"
            ):
                self._delete(name)

    def _delete(self, index: str) -> None:
        self._connection.call(
            lambda client: client.indices.delete(index=index, ignore_unavailable=True)
        )

    def _load(self, source: ConceptStore, index: str, progress: Progress) -> None:
        def create(client: Any) -> None:
            if not client.indices.exists(index=index):
                settings = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
                client.indices.create(
                    index=index,
                    body={"settings": settings, "mappings": server.mappings(source.info)},
                )

        self._connection.call(create)
        waiting = range(self._metas(index)[index].get("loaded", 0), server.batch_count(source.info))
        advance = progress(f"Loading {self._connection.settings.product}", len(waiting))
        for number in waiting:
            self._connection.put(index, server.batch(source, number))
            self._record(index, source.info, loaded=number + 1)
            advance(1)

    def _record(self, index: str, info: IndexInfo, *, loaded: int) -> None:
        # A mapping's `_meta` is replaced whole.
        meta = {**server.mappings(info)["_meta"], "loaded": loaded}
        self._connection.call(
            lambda client: client.indices.put_mapping(index=index, body={"_meta": meta})
        )

    def _metas(self, pattern: str) -> dict[str, dict[str, Any]]:
        """The `_meta` of each concept index that a name, alias or pattern stands for."""
        found = self._connection.call(
            lambda client: client.indices.get_mapping(index=pattern, ignore_unavailable=True)
        )
        metas = {name: found[name]["mappings"].get("_meta", {}) for name in found}
        return {name: meta for name, meta in metas.items() if "qfsum" in meta}
