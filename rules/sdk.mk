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

# A step's first line. It then writes $(_osa_draft).out, which $(call _osa_keep,COMMAND,INPUTS) puts
# in its place with a receipt. COMMAND is all that decides the output, besides files. A third
# argument is the `--wrote FILES` and `--flags FLAGS` of `receipts keep`.
_osa_begin = : >$(_osa_draft).began
_osa_keep = $(_osa_tool) receipts keep $(call _osa_quote,$@) $(call _osa_quote,$1) $(_osa_draft) \
    $(foreach file,$2,$(call _osa_quote,$(file))) $3 && rm -f $(_osa_draft).*
# The same, for a step that wrote its output in place.
_osa_keep_written = cp $@ $(_osa_draft).out && $(call _osa_keep,$1,$2,$3)

# The SDK checks a ROM once it is in its place. One that is refused must not be left to be played.
.DELETE_ON_ERROR:

# $(call _osa_steps,OUTPUTS,COMMAND), for _osa_receipts.
_osa_steps = $(foreach output,$1,$(call _osa_step,$(output),$2))
_osa_stale = $(filter-out $(_osa_up_to_date),$(1:./%=%))

# A command is fixed when it is checked, but a Makefile may go on to change a variable below its
# include line. So $(call _osa_lines_on,WORD), its lines that have the word, join the command.
_osa_lines_on = $(shell grep -hs $1 $(firstword $(MAKEFILE_LIST)))

# These add to a step's inputs. Neither compiler lists its headers, so the host's preprocessor does:
# $(call _osa_list_c,FLAGS). A fault in the source is for the real run to report.
_osa_list = 2>/dev/null | sed -n -f $(_osa_share)/rules/dependencies.sed | \
    { printf 'inputs:\t%s' $< && tr -d '\n' && echo; } >$(_osa_draft).list
_osa_list_c = cc -MM -MT headers $1 $< $(_osa_list)
# $(call _osa_list_asm,FLAGS,SOURCE)
_osa_list_asm = $(AS) $1 -M -t $2 $(_osa_list)

# $(call _osa_check_room,BANKS,HIROM,SETTING): BANKS counts bank 0, which is the code's. SETTING, if
# there is one, raises it.
_osa_check_room = $(_osa_tool) rom fits $(_osa_gathered) $$(($1 - 1)) \
    $(if $(filter 1,$2),65536,32768) $3

_osa_assets := $(_osa_state)/sdk-assets.o

# For a linkfile. Left alone, wlalink fills banks with assets (SEMISUPERFREE) before it places the
# sections that name their bank, such as OpenSNES's arithmetic in bank 7, and then fails.
_osa_write_order := '[sectionwriteorder]' FORCE SEMISUBFREE SEMIFREE FREE SEMISUPERFREE SUPERFREE \
    OVERWRITE

# The SDKs have pattern rules for these, which must leave a source with a settings file to us.
%.brr: | %.wav.toml ;
%.pic: | %.bmp.toml ;
