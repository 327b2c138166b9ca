# Says where this Python keeps its files. It runs unconfined, and never sees an agent's program.
# Python 2 must get far enough to give its version.
import sys

# Nothing is imported from the working directory.
sys.path[:] = [entry for entry in sys.path if entry]


def describe():
    import json
    import os

    prefix = getattr(sys, "base_prefix", sys.prefix)
    exec_prefix = getattr(sys, "base_exec_prefix", sys.exec_prefix)
    # `sys.executable` may be a wrapper, which could not start another program in the sandbox.
    framework_binary = prefix + "/Resources/Python.app/Contents/MacOS/Python"
    binaries = ["/proc/self/exe", framework_binary, sys.executable]

    # Extension modules load shared libraries later, from beside those that are loaded now.
    libraries = [prefix + "/lib", prefix + "/Python", os.path.dirname(os.__file__)]
    libraries += [entry for entry in sys.path if entry.endswith("/lib-dynload")]
    if os.path.exists("/proc/self/maps"):
        with open("/proc/self/maps") as maps:
            mapped = [line[line.find("/") :].rstrip("\n") for line in maps if "/" in line]
        for path in mapped:
            folder, name = os.path.split(path)
            if ".so" in name:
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
            "libraries": sorted(set(real(libraries))),
            "packages": real(packages),
        }
    )


sys.stdout.write("\n" + describe() + "\n")
