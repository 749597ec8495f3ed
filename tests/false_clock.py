"""An event loop on which time passes only when nothing else can happen."""

import asyncio


class FalseClockLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self.clock = 1000.0
        select = self._selector.select

        def skip_the_wait(timeout):
            assert timeout is not None, "everything is waiting, and no timer is set"
            self.clock += timeout
            return select(0)

        self._selector.select = skip_the_wait

    def time(self):
        return self.clock

    def finish(self):
        for task in (tasks := asyncio.all_tasks(self)):
            task.cancel()
        if tasks:
            self.run_until_complete(asyncio.wait(tasks))
        self.run_until_complete(self.shutdown_asyncgens())
        self.close()
