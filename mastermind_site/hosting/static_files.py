from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes module imports too, so that an upgrade never mixes old and new scripts."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each level of imports
