from contextlib import ExitStack, contextmanager

ATTEMPTS = 200


def worker_of(server, socket):
    """The process that holds the other end of a socket."""
    port = socket.connection.local_address[1]
    return next(
        worker
        for worker in server.workers
        if any(each.raddr and each.raddr.port == port for each in worker.net_connections())
    )


@contextmanager
def on_each_worker(server, *openers):
    """One open socket on each worker, in the order of `server.workers`, and one for each opener."""
    workers = server.workers
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                on_worker(server, workers[n % len(workers)], openers[n % len(openers)])
            )
            for n in range(max(len(workers), len(openers)))
        ]


@contextmanager
def on_worker(server, worker, opener):
    """The system chooses who accepts a connection, so this tries until it is that worker."""
    for _ in range(ATTEMPTS):
        with opener() as socket:
            if worker_of(server, socket) == worker:
                yield socket
                return
    raise AssertionError(f"{worker} took none of {ATTEMPTS} connections")
