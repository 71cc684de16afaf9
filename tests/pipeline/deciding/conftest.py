from tests.pipeline.storing.conftest import bring  # noqa: F401
