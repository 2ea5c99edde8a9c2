"""The child process that relearns a pack: `python -m … NAME MINUTES`. Only the cause of a failure is printed."""

import sys

from curious.engine.packs.relearning import WAS_WORSE, WorsePackError
from curious.engine.packs.store import open_pack, pack_folder, read_source
from curious.engine.system.errors import CuriousError


def relearn(name: str, minutes: float) -> int:
    try:
        from curious.engine.training.packs.teaching import teach

        earlier = open_pack(name)
        teach(name, read_source(name), minutes=max(minutes, earlier.settings.get("minutes", 0)), to_match=earlier)
    except CuriousError as error:
        print(error)
        return WAS_WORSE if isinstance(error, WorsePackError) else 1
    except OSError as error:
        print(f"Cannot write to {pack_folder(name)}: {error.strerror}.")
        return 1
    except KeyboardInterrupt:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(relearn(sys.argv[1], float(sys.argv[2])))
