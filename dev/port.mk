# The tests on another compiler and on another processor. With OTHER_TOOL set,
# tests/same_bytes.bats compares their outputs with those of the ordinary build.

ARM64          := $(abspath $(BUILD))/arm64
ARM64_TRIPLET  := aarch64-linux-gnu
ARM64_LIBS     := $(ARM64)/root/usr/lib/$(ARM64_TRIPLET)
ARM64_PACKAGES := libpng-dev zlib1g-dev libinih-dev libjansson-dev libxxhash-dev nettle-dev \
                  libexpat1-dev libzstd-dev libcmocka-dev libcmocka0 libsamplerate0-dev \
                  libsamplerate0 libsndfile1-dev libsndfile1 libflac-dev libflac12 libogg-dev libogg0 \
                  libvorbis-dev libvorbis0a libvorbisenc2 libopus-dev libopus0 libmpg123-dev \
                  libmpg123-0 libmp3lame0 libutf8proc-dev libjpeg62-turbo-dev
ARM64_PROGRAMS  = $(patsubst $(BUILD)/%,%,$(TOOL) $(UNIT_TESTS))

.PHONY: test-clang test-arm64

test-clang: all
	OTHER_TOOL='$(abspath $(TOOL))' $(MAKE) test BUILD=$(BUILD)/clang CC=clang

# Unpacked here, because installing them would upgrade the machine's own C library to match.
$(ARM64)/root: dev/port.mk | $(filter setup,$(MAKECMDGOALS))
	rm -rf $@ && dev/unpack-packages arm64 $@ $(ARM64_PACKAGES) && touch $@

# $(call ARM64_SCRIPT,SCRIPT,PROGRAM): writes a script that runs an ARM64 program.
ARM64_SCRIPT = mkdir -p $$(dirname $1) && \
    printf '\043!/bin/sh\nexec qemu-aarch64 -L %s -E LD_LIBRARY_PATH=%s -0 "$$0" %s "$$@"\n' \
        /usr/$(ARM64_TRIPLET) $(ARM64_LIBS) $2 >$1 && chmod +x $1

# The runner and the tool find a script in place of each ARM64 program, and this machine's own test tools.
test-arm64: test-programs $(ARM64)/root
	@$(MAKE) $(addprefix $(ARM64)/real/,$(ARM64_PROGRAMS)) BUILD=$(ARM64)/real STATIC=1 \
	    CC=$(ARM64_TRIPLET)-gcc AR=$(ARM64_TRIPLET)-ar READER=$(ARM64)/real/reader \
	    CPPFLAGS='-isystem $(ARM64)/root/usr/include/$(ARM64_TRIPLET)' \
	    LDFLAGS='-L$(ARM64_LIBS) -Wl,-rpath-link,$(ARM64_LIBS)' \
	    PKG_CONFIG='env PKG_CONFIG_SYSROOT_DIR=$(ARM64)/root PKG_CONFIG_LIBDIR=$(ARM64_LIBS)/pkgconfig $(PKG_CONFIG)'
	@mkdir -p $(ARM64)/tests && ln -sfn ../../tests/tools $(ARM64)/tests/tools
	@ln -sfn ../bench $(ARM64)/bench
	@for program in $(ARM64_PROGRAMS); do \
	    $(call ARM64_SCRIPT,$(ARM64)/$$program,$(ARM64)/real/$$program) || exit; \
	done
	@$(call ARM64_SCRIPT,$(ARM64)/real/$(notdir $(READER)),$(ARM64)/real/reader)
	@cp -PR $(LINKS) $(ARM64)
	@BUILD=$(ARM64) CORPUS='$(abspath $(CORPUS))' OTHER_TOOL='$(abspath $(TOOL))' \
	    tests/run $(or $(TESTS),$(notdir $(UNIT_TESTS)) same_bytes)

# Every source, compiled for other systems by `zig cc`, which has their C libraries' headers. Those
# of our libraries are this machine's. Nothing is linked.
ZIG     ?= zig
SYSTEMS := aarch64-macos x86_64-macos x86_64-freebsd x86_64-netbsd x86_64-linux-musl
HEADERS := $(BUILD)/systems/headers

.PHONY: test-systems $(SYSTEMS) objects test-busybox test-exfat

test-systems: $(SYSTEMS)
objects: $(OBJECTS)

# libjpeg-dev only depends on the package that has the headers, whose name differs on Ubuntu.
$(HEADERS): dev/packages.txt | $(filter setup,$(MAKECMDGOALS))
	@rm -rf $@ && mkdir -p $@
	@dpkg-query -L $(filter-out libc6-dev,$(filter %-dev,$(PACKAGES))) \
	    $$(dpkg-query -S /usr/include/jpeglib.h | sed 's/: .*//') | grep '^/usr/include/.*\.h$$' | \
	    xargs cp --parents -t $@

$(SYSTEMS): $(HEADERS)
	@$(MAKE) -s objects BUILD=$(BUILD)/systems/$@ CC='$(ZIG) cc -target $@' \
	    CFLAGS='-O0 -g0 -fno-sanitize=all -Werror' LEVEL1= \
	    LEVEL2='$(if $(filter x86_64%,$@),-mavx2 -mbmi -mbmi2 -mpopcnt)' \
	    LIBRARY_FLAGS='$(addprefix -isystem ,$(HEADERS)/usr/include $(wildcard $(HEADERS)/usr/include/*-linux-*))' \
	    >/dev/null
	@echo "ok $@"

MAKE_TESTS = $(or $(TESTS),build/ ca65_rebuilds)

# The Make tests with a second shell, sed and other small tools.
test-busybox: test-programs
	@tools=$(abspath $(BUILD))/busybox && rm -rf $$tools && mkdir $$tools && \
	for name in sh sed awk tr cat dirname mkdir rmdir mv rm; do \
	    ln -s $$(command -v busybox) $$tools/$$name || exit; \
	done && \
	printf '\043!/bin/sh\nexec %s SHELL=%s "$$@"\n' $$(command -v make) $$tools/sh >$$tools/make && \
	chmod +x $$tools/make && PATH=$$tools:$$PATH $(RUN_ENVIRONMENT) tests/run $(MAKE_TESTS)

# The same on a disk with no links, inodes or ctime, a coarse clock, and names in any case. Needs root.
test-exfat: test-programs
	@$(RUN_ENVIRONMENT) dev/on-exfat tests/run $(MAKE_TESTS)
