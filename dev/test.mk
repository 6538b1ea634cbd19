# `make test`: the cmocka programs and the bats files in the folders of tests/.
# TESTS picks some of either by name; CORPUS, OPENSNES and PVSNESLIB_HOME bring in outside data.

UNIT_SOURCES := $(filter-out tests/fuzz/% tests/support/% tests/tools/%,$(wildcard tests/*/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES))
TEST_TOOLS := $(patsubst tests/tools/%.c,$(BUILD)/tests/tools/%,$(wildcard tests/tools/*.c))
SUPPORT    := $(BUILD)/tests/libsupport.a
TEST_FLAGS := -Itests -isystem /usr/include/libretro-common
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -DSANITIZED
RUN_ENVIRONMENT = BUILD='$(abspath $(BUILD))' CORPUS='$(abspath $(CORPUS))'

.PHONY: test test-programs test-sanitized
.SECONDARY:

$(BUILD)/obj/tests/%.o: override CPPFLAGS += $(TEST_FLAGS)

$(SUPPORT): $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/support/*.c))
	@mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

$(UNIT_TESTS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(SUPPORT) $(ARCHIVE)
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) -lcmocka -ldl

# Not linked with the product: what checks its outputs shares no code with it.
$(TEST_TOOLS): $(BUILD)/tests/tools/%: $(BUILD)/obj/tests/tools/%.o $(SUPPORT)
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) -ldl

$(BUILD)/tests/tools/synth: LINK_LIBRARIES += $(shell $(PKG_CONFIG) --libs sndfile)

test-programs: all $(UNIT_TESTS) $(TEST_TOOLS)

test: test-programs
	@$(RUN_ENVIRONMENT) tests/run $(TESTS)

test-sanitized:
	$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' STATIC=0
