# What the two C toolchains share. An SDK's Make files are included as they are. We set its
# variables, add prerequisites to its targets, and put programs in front of its compiler and linker.

# $(call _osa_expect,VARIABLES): those of the SDK's that we use and its manual does not name.
_osa_expect = $(foreach name,$1,$(if $(filter undefined,$(origin $(name))),$(error This version of \
    $(TOOLCHAIN) has no variable $(name), which opensnes-assets needs. Update opensnes-assets)))

# $(call _osa_find,VARIABLE,FILE): that file of the SDK whose folder the variable names.
_osa_find = $(or $(wildcard $($1)/$2),$(error $1 is "$($1)", which has no $2: set it to the SDK's \
    folder, a path without spaces))
$(call _osa_plain,TARGET)

# An SDK writes its objects in the game's folder, so two Makes take turns there, up to the ROM. The
# one that waited looks at the steps again. A Make inside a recipe has a lock of its own.
_osa_turn:
	+$(if $(findstring _osa_linker,$(value LD)),,$(error Set LD on the command line, or add to it with +=))$(if \
	    $(_osa_dry_run),,$(eval _osa_lock := $$(shell \
	    sh $(_osa_share)/rules/lock.sh .opensnes-turn$(MAKELEVEL) $$$$PPID))$(eval $(_osa_scan_steps)))
_osa_rom:
	+$(if $(_osa_lock),$(shell rmdir -p $(_osa_lock) 2>/dev/null))

# As _osa_step, for an output of the SDK's recipe. A rule after it ends the step.
define _osa_sdk_step
$(_osa_step)
$$(call _osa_key,$1).step: $1 $$(call _osa_key,$1).fresh ; @$$(_osa_tool) step end $$(basename $$@)
endef
# $(call _osa_sdk_steps,OUTPUTS,PREREQUISITES,FUNCTION): the function describes each `object`.
_osa_sdk_steps = $(foreach object,$1,$(eval $(call _osa_sdk_step,$(object),$2,$$(call $3,$(object)))))
_osa_ended = $(foreach output,$1,$(call _osa_key,$(output)).step)

# $(eval $(call _osa_wrap,PROGRAM,TARGETS,PREFIX)): in the recipes of the targets, the variable
# PROGRAM notes that the step starts, and has the prefix.
define _osa_wrap
_osa_real_$1 := $$($1)
$(if $(filter file,$(origin $1)),,override) \
$1 = $$(if $$(filter $2,$$@),$$(call _osa_start_step,$$@)$3 )$$(_osa_real_$1)
endef
_osa_start_step = $(if $(_osa_dry_run),,$(shell touch -c $(call _osa_ended,$(1:.ps=.obj))))

# $(call _osa_linker,TITLE,HIROM,LIBRARY_FOLDER,BANK_SETTING), as the linker's prefix.
_osa_linker = $(_osa_tool) sdk link $(call _osa_quote,$1) '$(strip $2)' '$3' '$4'

# $(call _osa_check_room,BANKS,HIROM,SETTING): BANKS counts bank 0, which is the code's. SETTING, if
# there is one, raises it.
_osa_check_room = $(_osa_tool) rom fits $$(($1 - 1)) \
    $(if $(filter 1,$2),65536,32768) $3

# The SDK checks a ROM once it is in its place. One that is refused must not be left to be played.
.DELETE_ON_ERROR:

# The SDKs have pattern rules for these, which must leave a source with a settings file to us.
%.brr: | %.wav.toml ;
%.pic: | %.bmp.toml ;
