# `make setup`: installs the Debian packages that building and testing need, and those of the
# other goals on its command line, as in `make setup lint`.

PACKAGES := gcc libc6-dev pkgconf libpng-dev libinih-dev libjansson-dev libxxhash-dev nettle-dev \
            cc65 git bats libcmocka-dev retroarch-dev libretro-bsnes-mercury-accuracy \
            mandoc python3-jsonschema
PACKAGES_bench      := ninja-build libimagequant-dev
PACKAGES_figures    := $(PACKAGES_bench)
PACKAGES_coverage   := gcovr
PACKAGES_fuzz       := clang libclang-rt-dev
PACKAGES_lint       := clang clang-format clang-tidy shellcheck libimagequant-dev
PACKAGES_test-clang := clang
PACKAGES_test-arm64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

.PHONY: setup

setup:
	@dev/install-packages $(PACKAGES) $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal)))

# Under -j the goals start together, so whatever needs a package has to wait.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(OBJECTS) $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/*/*.c bench/*.c)) \
    $(filter-out setup,$(MAKECMDGOALS)): | setup
endif
