# Says where this Python keeps its files. It runs unconfined, and never sees an agent's program.
# Python 2 must get far enough to give its version.
import sys

# Nothing is imported from the working directory.
sys.path[:] = [entry for entry in sys.path if entry]

# Standard modules that need shared libraries, which a build may have found anywhere: pyenv's, on a
# Mac, in Homebrew's folders.
LINKED_MODULES = "_bz2 _ctypes _decimal _hashlib _lzma _sqlite3 _ssl _uuid _zstd pyexpat zlib"


def forget_working_directory():
    # A launcher may have put an empty entry in PYTHONPATH, which Python has made absolute.
    import os

    if os.environ.get("PYTHONPATH"):
        here = [it for it in sys.path if os.path.exists(it) and os.path.samefile(it, ".")]
        sys.path[:] = [entry for entry in sys.path if entry not in here]


def loaded_libraries():
    import os

    for name in LINKED_MODULES.split():
        try:
            __import__(name)
        except ImportError:
            pass
    paths = []
    if sys.platform == "darwin":
        import ctypes

        dyld = ctypes.CDLL(None)
        dyld._dyld_get_image_name.restype = ctypes.c_char_p
        paths = [dyld._dyld_get_image_name(index) for index in range(dyld._dyld_image_count())]
    elif os.path.exists("/proc/self/maps"):
        with open("/proc/self/maps", "rb") as maps:
            mapped = [line[line.find(b"/") :].rstrip(b"\n") for line in maps if b"/" in line]
        paths = [path for path in mapped if b".so" in os.path.basename(path)]
    decode = getattr(os, "fsdecode", str)
    return [os.path.realpath(decode(path)) for path in paths if path]


def describe():
    import json
    import os

    prefix = getattr(sys, "base_prefix", sys.prefix)
    exec_prefix = getattr(sys, "base_exec_prefix", sys.exec_prefix)
    # `sys.executable` may be a wrapper, which could not start another program in the sandbox.
    framework_binary = prefix + "/Resources/Python.app/Contents/MacOS/Python"
    binaries = ["/proc/self/exe", framework_binary, sys.executable]

    # Extension modules load shared libraries later, from beside those that are loaded now.
    libraries = [prefix + "/lib", os.path.dirname(os.__file__)]
    libraries += [entry for entry in sys.path if entry.endswith("/lib-dynload")]
    for path in loaded_libraries():
        folder = os.path.dirname(path)
        # A library that lies among other things brings none of them along.
        is_shelved = {"lib", "lib64"}.intersection(folder.split("/")[-2:])
        libraries.append(folder if is_shelved else path)

    # Other entries, such as those of editable installs, are the user's own projects.
    installed = {"site-packages", "dist-packages"}
    packages = [entry for entry in sys.path if installed.intersection(entry.split("/"))]

    def real(paths):
        return [os.path.realpath(path) for path in paths if os.path.exists(path)]

    return json.dumps(
        {
            "version": list(sys.version_info[:3]),
            "binary": real(binaries)[0],
            "home": prefix + ":" + exec_prefix,
            "library_path": os.environ.get("LD_LIBRARY_PATH"),
            "libraries": sorted(set(real(libraries))),
            "packages": real(packages),
        }
    )


forget_working_directory()
sys.stdout.write("\n" + describe() + "\n")
