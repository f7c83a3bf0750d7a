//! INPUT, GET and READ.

use super::{Compiled, Compiler};
use crate::basic::code::Op;
use crate::basic::runtime::Source;
use crate::basic::{costs, rom};

impl Compiler<'_> {
    pub(super) fn input(&mut self) -> Compiled {
        if self.text.current() == b'"' {
            self.literal();
            self.expect(b';')?;
            self.emit_timed(Op::PrintString);
        }
        self.answer()
    }

    pub(super) fn input_file(&mut self) -> Compiled {
        self.select_input()?;
        self.called(Self::answer)?;
        Err(self.end_with(Op::Leave(rom::RELEASE_CHANNEL)))
    }

    pub(super) fn get(&mut self) -> Compiled {
        self.charge(costs::GET);
        self.emit(Op::RequireProgram);
        if self.text.current() == b'#' {
            self.text.advance();
            self.select_input()?;
        }
        self.called(|this| this.items(Source::Get))?;
        self.emit(Op::EndGet);
        Ok(())
    }

    fn select_input(&mut self) -> Compiled {
        self.byte()?;
        self.expect(b',')?;
        self.charge(costs::SELECT_CHANNEL);
        self.emit(Op::SelectChannel(rom::SELECT_INPUT));
        Ok(())
    }

    fn answer(&mut self) -> Compiled {
        self.charge(costs::INPUT);
        self.emit(Op::RequireProgram);
        self.emit(Op::Call(rom::ASK_FOR_ANSWER));
        let (statement_end, _) = self.look_past(|text| text.skip_statement());
        self.emit(Op::CheckAnswer { statement_end });
        self.items(Source::Input)
    }

    /// The variables, each of which takes an item from `source`.
    pub(super) fn items(&mut self, source: Source) -> Compiled {
        self.charge(costs::ITEMS);
        self.emit(Op::BeginItems(source));
        loop {
            self.charge(costs::ITEM);
            let target = self.target()?;
            self.emit(if source == Source::Read {
                Op::FindData
            } else {
                Op::FetchItem(source)
            });
            self.emit(Op::ParseItem(source, target.value_type()));
            self.store(target);
            self.emit(Op::EndItem(source));
            if self.ends_list()? {
                self.emit(Op::EndItems(source));
                return Ok(());
            }
        }
    }
}
