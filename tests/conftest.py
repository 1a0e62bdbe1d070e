import gc

from hypothesis import HealthCheck, settings

# As on the command line: the caches of loaded rules make each collection slow.
gc.set_threshold(200_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=15,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
