# What the two C toolchains share. Each reads its SDK's own rules, so that every variable of theirs
# keeps working, and adds the prerequisites that make rebuilds exact.

# $(eval $(call _osa_sdk_rules,NAME,FILE)): FILE as edited by rules/NAME.sed. An `include` would not
# do: Make cannot take a recipe back, and some of the SDKs' run on every build. $(shell) turns line
# ends into spaces, so they travel as <br>.
_osa_sdk_rules = $(subst <br> ,$(_osa_newline),$(shell \
    LC_ALL=C sed -E -f $(_osa_share)/rules/$1.sed -e 's/$$/<br>/' $2) )

# A file is written under this name and then renamed, so that neither a killed build nor a second
# one finds it half done. $PPID is Make's, so all the lines of a recipe get the same name.
_osa_draft = $(_osa_state)/sdk-draft.$$PPID+$(subst /,+,$@)
# $(call _osa_whole,FILE): stands for FILE as the last word of a command that writes it.
_osa_whole = $(_osa_draft) && mv -f $(_osa_draft) $1

# Some tools choose their outputs' names. The last line of the link touches this file, so whatever
# is newer comes from a build that did not end, and may be cut short.
_osa_finished := $(_osa_state)/sdk-finished
_osa_unfinished = $(if $(and $(wildcard $1),$(wildcard $(_osa_finished))),\
    $(shell find $(wildcard $1) -newer $(_osa_finished)),$(wildcard $1))

# $(call _osa_list_of,TARGET): the file of rules that name all that it was made from.
_osa_list_of = $(_osa_state)/sdk+$(subst /,+,$1).d
_osa_lists_of = $(wildcard $(foreach target,$1,$(call _osa_list_of,$(target))))

# Make does not know that src/../res/a.inc is res/a.inc, and would not wait for its conversion.
_osa_keep_list = sed -e :up -e 's,\([ /]\)[^ /.][^ /]*/\.\./,\1,' -e 's,^[^ /.][^ /]*/\.\./,,' \
    -e 't up' >$(call _osa_whole,$(call _osa_list_of,$@))

# Neither compiler lists its headers, so the host's preprocessor does: $(call _osa_list_c,FLAGS).
# In both of these, a fault in the source is for the real run to report.
_osa_list_c = cc -MM -MP -MT $@ $1 $< 2>/dev/null | $(_osa_keep_list)
# $(call _osa_list_asm,FLAGS,SOURCE)
_osa_list_asm = $(AS) $1 -M -t $2 2>/dev/null | \
    sed -n -f $(_osa_share)/rules/wla-dependencies.sed | sed 's,^<target>,$@,' | $(_osa_keep_list)

# $(call _osa_check_room,BANKS,HIROM): BANKS counts bank 0, which is the code's.
_osa_check_room = $(_osa_tool) rom fits $(_osa_gathered) $$(($1 - 1)) \
    $(if $(filter 1,$2),65536,32768)

_osa_assets := $(_osa_state)/sdk-assets.o

# For a linkfile. Left alone, wlalink fills banks with assets (SEMISUPERFREE) before it places the
# sections that name their bank, such as OpenSNES's arithmetic in bank 7, and then fails.
_osa_write_order := '[sectionwriteorder]' FORCE SEMISUBFREE SEMIFREE FREE SEMISUPERFREE SUPERFREE \
    OVERWRITE

# The SDKs have pattern rules for these, which must leave a source with a settings file to us.
%.brr: | %.wav.toml ;
%.pic: | %.bmp.toml ;
