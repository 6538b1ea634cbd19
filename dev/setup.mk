# `make setup GOAL...` installs the Debian packages that building needs, and those of the goals. By
# itself it installs those of `test`, whose emulator core brings in all of RetroArch.

PACKAGES       = $(shell sed '1,2d; s/ .*//' dev/packages.txt)
PACKAGES_test := git procps bats libcmocka-dev retroarch-dev libretro-bsnes-mercury-accuracy mandoc \
                 python3-jsonschema strace
PACKAGES_test-sanitized := $(PACKAGES_test)
PACKAGES_test-clang     := $(PACKAGES_test) clang
PACKAGES_test-arm64     := $(PACKAGES_test) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
PACKAGES_test-busybox   := $(PACKAGES_test) busybox
PACKAGES_test-exfat     := $(PACKAGES_test) exfat-fuse exfatprogs
PACKAGES_coverage       := $(PACKAGES_test) gcovr
PACKAGES_fuzz           := clang libclang-rt-dev
PACKAGES_lint           := git clang clang-format clang-tidy shellcheck libcmocka-dev retroarch-dev \
                           libimagequant-dev
PACKAGES_bench          := ninja-build libcmocka-dev libimagequant-dev
PACKAGES_figures        := $(PACKAGES_bench)
PACKAGES_dist           := git

OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))

.PHONY: setup

setup:
	@dev/install-packages $(sort $(PACKAGES) $(foreach goal,$(or $(OTHER_GOALS),test),$(PACKAGES_$(goal))))

# Under -j the goals start together, so whatever needs a package has to wait.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(OBJECTS) $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/*/*.c bench/*.c)) $(OTHER_GOALS): | setup
endif
