//! The classic names of the firmware's routines and variables, and of the chips' registers.

use crate::model::{Family, Place};

/// By the C64's addresses, as are the next two.
#[rustfmt::skip]
const JUMP_TABLE: &[(u16, &str)] = &[
    (0xff81, "CINT"), (0xff84, "IOINIT"), (0xff87, "RAMTAS"), (0xff8a, "RESTOR"), (0xff8d, "VECTOR"),
    (0xff90, "SETMSG"), (0xff93, "SECOND"), (0xff96, "TKSA"), (0xff99, "MEMTOP"), (0xff9c, "MEMBOT"),
    (0xff9f, "SCNKEY"), (0xffa2, "SETTMO"), (0xffa5, "ACPTR"), (0xffa8, "CIOUT"), (0xffab, "UNTLK"),
    (0xffae, "UNLSN"), (0xffb1, "LISTEN"), (0xffb4, "TALK"), (0xffb7, "READST"), (0xffba, "SETLFS"),
    (0xffbd, "SETNAM"), (0xffc0, "OPEN"), (0xffc3, "CLOSE"), (0xffc6, "CHKIN"), (0xffc9, "CHKOUT"),
    (0xffcc, "CLRCHN"), (0xffcf, "CHRIN"), (0xffd2, "CHROUT"), (0xffd5, "LOAD"), (0xffd8, "SAVE"),
    (0xffdb, "SETTIM"), (0xffde, "RDTIM"), (0xffe1, "STOP"), (0xffe4, "GETIN"), (0xffe7, "CLALL"),
    (0xffea, "UDTIM"), (0xffed, "SCREEN"), (0xfff0, "PLOT"), (0xfff3, "IOBASE"),
];

#[rustfmt::skip]
const ROUTINES: &[(u16, &str)] = &[
    (0xa437, "ERROR"), (0xa474, "READY"), (0xa533, "LINKPRG"), (0xa560, "INLIN"),
    (0xa579, "CRUNCH"), (0xa613, "FNDLIN"), (0xa659, "RUNC"), (0xa7ae, "NEWSTT"), (0xa7e4, "GONE"),
    (0xa871, "RUN"), (0xa96b, "LINGET"), (0xaad7, "CRDO"), (0xab1e, "STROUT"), (0xad8a, "FRMNUM"),
    (0xad9e, "FRMEVL"), (0xae83, "EVAL"), (0xaef7, "CHKCLS"), (0xaefa, "CHKOPN"), (0xaefd, "CHKCOM"),
    (0xaeff, "SYNCHR"), (0xaf08, "SNERR"), (0xb08b, "PTRGET"), (0xb1bf, "AYINT"), (0xb248, "FCERR"),
    (0xb391, "GIVAYF"), (0xb3a2, "SNGFLT"), (0xb487, "STRLIT"), (0xb526, "GARBAG"), (0xb6a3, "FRESTR"),
    (0xb79e, "GETBYT"), (0xb7eb, "GETNUM"), (0xb7f7, "GETADR"), (0xb850, "FSUB"), (0xb867, "FADD"),
    (0xb9ea, "LOG"), (0xba28, "FMULT"), (0xba8c, "CONUPK"), (0xbb0f, "FDIV"), (0xbba2, "MOVFM"),
    (0xbbd4, "MOVMF"), (0xbbfc, "MOVFA"), (0xbc0c, "MOVAF"), (0xbc5b, "FCOMP"), (0xbc9b, "QINT"),
    (0xbccc, "INT"), (0xbcf3, "FIN"), (0xbdcd, "LINPRT"), (0xbddd, "FOUT"), (0xbf71, "SQR"),
    (0xbf7b, "FPWRT"), (0xbfb4, "NEGOP"), (0xbfed, "EXP"), (0xe097, "RND"), (0xe264, "COS"),
    (0xe26b, "SIN"), (0xe2b4, "TAN"), (0xe30e, "ATN"), (0xe544, "CLSR"), (0xe566, "NXTD"),
    (0xe5b4, "LP2"), (0xe716, "PRT"), (0xe8ea, "SCROL"), (0xe9ff, "CLRLN"), (0xea31, "KEY"),
    (0xea81, "KPREND"), (0xf13e, "NGETIN"), (0xf157, "NBASIN"), (0xf1ca, "NBSOUT"), (0xf4a5, "NLOAD"),
    (0xf5ed, "NSAVE"), (0xf6ed, "NSTOP"), (0xfce2, "RESET"), (0xfe47, "NNMI"), (0xfe66, "TIMB"),
    (0xff48, "PULS"),
];

#[rustfmt::skip]
const VARIABLES: &[(u16, &str)] = &[
    (0x0014, "LINNUM"), (0x002b, "TXTTAB"), (0x002d, "VARTAB"), (0x002f, "ARYTAB"), (0x0031, "STREND"),
    (0x0033, "FRETOP"), (0x0037, "MEMSIZ"), (0x0039, "CURLIN"), (0x0041, "DATPTR"), (0x0047, "VARPNT"),
    (0x0049, "FORPNT"), (0x0061, "FAC1"), (0x0069, "FAC2"), (0x0073, "CHRGET"), (0x0079, "CHRGOT"),
    (0x007a, "TXTPTR"), (0x008b, "RNDX"), (0x0090, "STATUS"), (0x0091, "STKEY"), (0x0099, "DFLTN"),
    (0x009a, "DFLTO"), (0x009d, "MSGFLG"), (0x00a0, "TIME"), (0x00ae, "EAL"), (0x00b7, "FNLEN"),
    (0x00bb, "FNADR"), (0x00c5, "LSTX"), (0x00c6, "NDX"), (0x00c7, "RVS"), (0x00cb, "SFDX"),
    (0x00cc, "BLNSW"), (0x00d1, "PNT"), (0x00d3, "PNTR"), (0x00d4, "QTSW"), (0x00d6, "TBLX"),
    (0x0200, "BUF"), (0x0277, "KEYD"), (0x0286, "COLOR"), (0x0288, "HIBASE"), (0x028a, "RPTFLG"),
    (0x028d, "SHFLAG"), (0x0300, "IERROR"), (0x0302, "IMAIN"), (0x0304, "ICRNCH"), (0x0306, "IQPLOP"),
    (0x0308, "IGONE"), (0x030a, "IEVAL"), (0x030c, "SAREG"), (0x030d, "SXREG"), (0x030e, "SYREG"),
    (0x030f, "SPREG"), (0x0311, "USRADD"), (0x0314, "CINV"), (0x0316, "CBINV"), (0x0318, "NMINV"),
    (0x0324, "IBASIN"), (0x0326, "IBSOUT"), (0x0328, "ISTOP"), (0x032a, "IGETIN"), (0x0330, "ILOAD"),
    (0x0332, "ISAVE"), (0x033c, "TBUFFR"),
];

pub struct Chip {
    pub name: &'static str,
    pub address: u16,
    /// In order, with spaces between them.
    registers: &'static str,
}

const fn chip(name: &'static str, address: u16, registers: &'static str) -> Chip {
    Chip {
        name,
        address,
        registers,
    }
}

impl Chip {
    pub fn registers(&self) -> impl Iterator<Item = (&'static str, u16)> + use<> {
        self.registers.split(' ').zip(self.address..)
    }
}

#[rustfmt::skip]
const C64_CHIPS: &[Chip] = &[
    chip("VIC-II", 0xd000, "SP0X SP0Y SP1X SP1Y SP2X SP2Y SP3X SP3Y SP4X SP4Y SP5X SP5Y SP6X SP6Y SP7X SP7Y \
        MSIGX SCROLY RASTER LPENX LPENY SPENA SCROLX YXPAND VMCSB VICIRQ IRQMSK SPBGPR SPMC XXPAND SPSPCL SPBGCL \
        EXTCOL BGCOL0 BGCOL1 BGCOL2 BGCOL3 SPMC0 SPMC1 SP0COL SP1COL SP2COL SP3COL SP4COL SP5COL SP6COL SP7COL"),
    chip("SID", 0xd400, "FRELO1 FREHI1 PWLO1 PWHI1 VCREG1 ATDCY1 SUREL1 FRELO2 FREHI2 PWLO2 PWHI2 VCREG2 ATDCY2 SUREL2 \
        FRELO3 FREHI3 PWLO3 PWHI3 VCREG3 ATDCY3 SUREL3 CUTLO CUTHI RESON SIGVOL POTX POTY RANDOM ENV3"),
    chip("CIA 1", 0xdc00, "CIAPRA CIAPRB CIDDRA CIDDRB TIMALO TIMAHI TIMBLO TIMBHI \
        TODTEN TODSEC TODMIN TODHRS CIASDR CIAICR CIACRA CIACRB"),
    chip("CIA 2", 0xdd00, "CI2PRA CI2PRB C2DDRA C2DDRB TI2ALO TI2AHI TI2BLO TI2BHI \
        TO2TEN TO2SEC TO2MIN TO2HRS CI2SDR CI2ICR CI2CRA CI2CRB"),
];

#[rustfmt::skip]
const VIC20_CHIPS: &[Chip] = &[
    chip("VIC", 0x9000, "VICCR0 VICCR1 VICCR2 VICCR3 VICCR4 VICCR5 VICCR6 VICCR7 \
        VICCR8 VICCR9 VICCRA VICCRB VICCRC VICCRD VICCRE VICCRF"),
    chip("VIA 1", 0x9110, "VIA1PB VIA1PA1 VIA1DDRB VIA1DDRA VIA1T1CL VIA1T1CH VIA1T1LL VIA1T1LH \
        VIA1T2CL VIA1T2CH VIA1SR VIA1ACR VIA1PCR VIA1IFR VIA1IER VIA1PA2"),
    chip("VIA 2", 0x9120, "VIA2PB VIA2PA1 VIA2DDRB VIA2DDRA VIA2T1CL VIA2T1CH VIA2T1LL VIA2T1LH \
        VIA2T2CL VIA2T2CH VIA2SR VIA2ACR VIA2PCR VIA2IFR VIA2IER VIA2PA2"),
];

#[rustfmt::skip]
const PET_CHIPS: &[Chip] = &[
    chip("PIA 1", 0xe810, "PIA1PA PIA1CRA PIA1PB PIA1CRB"),
    chip("PIA 2", 0xe820, "PIA2PA PIA2CRA PIA2PB PIA2CRB"),
    chip("VIA", 0xe840, "VIAPB VIAPA1 VIADDRB VIADDRA VIAT1CL VIAT1CH VIAT1LL VIAT1LH \
        VIAT2CL VIAT2CH VIASR VIAACR VIAPCR VIAIFR VIAIER VIAPA2"),
    chip("CRTC", 0xe880, "CRTCADR CRTCDAT"),
];

pub fn chips(family: Family) -> &'static [Chip] {
    match family {
        Family::C64 => C64_CHIPS,
        Family::Vic20 => VIC20_CHIPS,
        Family::Pet => PET_CHIPS,
    }
}

pub(super) fn names(family: Family) -> impl Iterator<Item = (&'static str, u16)> {
    let placed = move |&(address, name): &(u16, _)| Some((name, Place::find(address, family)?));
    // Where a machine's table has no such entry, the map leads to a stand-in of our own.
    let is_in_the_table =
        move |&&(address, _): &&(u16, _)| Place::find(address, family) == Some(address);
    let places = JUMP_TABLE
        .iter()
        .filter(is_in_the_table)
        .chain(ROUTINES)
        .chain(VARIABLES);
    places
        .filter_map(placed)
        .chain(chips(family).iter().flat_map(Chip::registers))
}
