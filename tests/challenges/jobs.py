from games import runtime


def run_job(site, job):
    """Run it once, as a server would by itself."""
    assert job in runtime.jobs
    site.run(job())
