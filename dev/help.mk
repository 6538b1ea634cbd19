# `make help`.

define HELP
make                  Build $(TOOL)
make setup [GOAL...]  Install the Debian packages that those goals need (or else `test`), then make them
make demo             Build the ROM of each example
make install          Install under PREFIX ($(PREFIX)), staged in DESTDIR; `uninstall` undoes it
make dist             Write the source archive of the last commit into $(BUILD)/
make docs             Write docs/settings.md from the tables of keys
make clean            Remove $(BUILD)/

make test             Run the tests, or those named in TESTS; CORPUS, OPENSNES and
                      PVSNESLIB_HOME bring in outside data and SDKs
make test-sanitized   The same under ASan and UBSan
make test-clang       The same, built by Clang
make test-systems     Compile every source for macOS, FreeBSD, NetBSD and musl; needs zig
make test-busybox     Run the Make tests with BusyBox's shell and sed
make test-exfat       Run them on a case-insensitive disk with no links; needs root
make test-arm64       Run the unit tests on ARM64 under qemu-user, and compare outputs
make coverage         Run the tests, and fail under $(LEAST_COVERAGE)% of the lines of src/
make lint             Check format, warnings, clang-tidy, shell scripts and layers
make fuzz             Fuzz the settings and BMP readers for FUZZ_SECONDS each
make bench            Measure against the peers on PATH; BENCH picks groups of rows
make figures          Measure the main figures, and write them into docs/performance.md
endef

.PHONY: help

help: export HELP_TEXT = $(HELP)
help:
	@printf '%s\n' "$$HELP_TEXT"
