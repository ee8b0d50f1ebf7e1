/* Linux maps a program 64 KiB at a time, so code that never runs is resident all the same if it
 * lies among code that does. This gathers what a box seldom or never runs, by the names of its
 * crates and modules. In a symbol, each name follows its length. The first match wins.
 *
 * One function that a box does run costs up to 256 KiB in .text.tools, so a wide pattern loses more
 * than it gains. After a change, measure with `.ci/vpi bench`. */
SECTIONS {
    /* Everything runs these, though their names may hold that of a tool. */
    .text.common : {
        *(.text.*raw_vec* .text.*drop_in_place* .text.*begin_short_backtrace* .text._RNvX*3fmtRe*)
        *(.text.*insert_tail* .text.*encoding_rs5ascii* .text.*encoding_rs5utf_8*)
        *(.text.*7gridbox3cli3run* .text.*3cli6daemon* .text.*3cli5flags*)
    }
} INSERT AFTER .text;

/* Before .text, its neighbour is the unwinder's tables, which are not read either. */
SECTIONS {
    .text.tools : {
        /* What only some boxes run, or only now and then. */
        *(.text.*opponent*)
        *(.text.*4core5slice4sort*)
        *(.text.*rppal*)
        *(.text.*boards7arduino* .text.*boards..arduino* .text.*serialport*)
        *(.text.*gridbox_link8protocol* .text.*gridbox_link7channel* .text.*gridbox_link5guest*)
        *(.text.*clap_builder5error* .text.*clap_builder6output* .text.*9screening*)
        *(.text.*4host5proof* .text.*4host6locale*)
        *(.text.*5sheet* .text.*Table*6charts* .text.*gridbox_link4peer*)
        /* What the libraries have ready, and a box leaves alone. */
        *(.text.*fmt..Debug* .text.*3fmt5Debug* .text.*mpmc4zero* .text.*6anyhow*)
        *(.text.*btree6remove* .text.*BalancingContext*)
        /* The sketch bench, apart from the kit that --mock runs. */
        *(.text.*gridbox_avr* .text.*bench3uno* .text.*bench..uno* .text.*bench8scenario*)
        *(.text.*bench..scenario* .text._ZN3elf* .text.*$elf..* .text.*4ihex* .text.*ihex..*)
        /* Our own tools. */
        *(.text.*gridbox_arena* .text.*gridbox_bench*)
        *(.text.*gridbox_emulators* .text.*gridbox_web*)
        *(.text.*gridbox_engine4play* .text.*gridbox_engine..play*)
        *(.text.*doctor* .text.*setup* .text.*terminal* .text.*tournament* .text.*display_bench*)
        *(.text.*7gridbox3web* .text.*7gridbox4live* .text.*7gridbox4play* .text.*7gridbox5suite*)
        *(.text.*gridbox..web* .text.*gridbox..live* .text.*7gridbox6wiring* .text.*man_page*)
        *(.text.*6sketch* .text.*..sketch..*)
        *(.text.*7gridbox3cli* .text.*gridbox..cli* .text.*8programs*)
        *(.text.*6output4file6Output* .text.*7gridbox4jobs* .text.*5links6client*)
        /* The libraries that only they use. */
        *(.text.*ratatui* .text.*crossterm* .text.*kasuari* .text.*indicatif* .text._ZN7console*)
        *(.text.*clap_complete* .text.*clap_mangen* .text.*roff* .text.*encoding_rs*)
        *(.text.*tungstenite* .text.*httparse* .text.*qrcode* .text.*sha1*)
        *(.text.*quick_junit* .text.*quick_xml* .text.*chrono* .text.*csv* .text.*vcd*)
        *(.text.*walkdir* .text.*strip_ansi* .text.*unicode_width* .text.*unicode_segmentation*)
        *(.text.*landlock* .text.*seccompiler* .text.*3sys7process*)
        /* What the standard library runs after a panic. */
        *(.text.*backtrace* .text.*gimli* .text.*addr2line* .text.*miniz* .text.*demangle*)
    }
} INSERT BEFORE .text;

SECTIONS {
    /* Tables that only the tools read. */
    .rodata.tools : { *(.rodata.*encoding_rs* .rodata.*qrcode* .rodata.*unicode_width*) }
} INSERT AFTER .rodata;
