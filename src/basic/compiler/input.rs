//! INPUT, GET and READ.

use super::{Compiled, Compiler};
use crate::basic::code::Op;
use crate::basic::runtime::Source;
use crate::basic::{costs, pet_costs, rom};

impl Compiler<'_> {
    pub(super) fn input(&mut self) -> Compiled {
        if self.current() == b'"' {
            self.literal();
            self.expect(b';')?;
            self.emit_timed(Op::PrintString);
        }
        self.answer()
    }

    pub(super) fn input_file(&mut self) -> Compiled {
        self.select_input()?;
        self.called(Self::answer)?;
        Err(self.leave(rom::RELEASE_CHANNEL))
    }

    pub(super) fn get(&mut self) -> Compiled {
        self.charge(costs::GET);
        self.charge_on_pet(pet_costs::GET);
        self.emit(Op::RequireProgram);
        if self.current() == b'#' {
            self.advance();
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
        self.emit(Op::SelectChannel(self.board.at(rom::SELECT_INPUT)));
        Ok(())
    }

    pub(super) fn answer(&mut self) -> Compiled {
        self.charge(costs::INPUT);
        self.emit(Op::RequireProgram);
        self.call(rom::ASK_FOR_ANSWER);
        let (statement_end, _) = self.look_past(|text| text.skip_statement());
        self.emit(Op::CheckAnswer { statement_end });
        self.items(Source::Input)
    }

    /// The variables, each of which takes an item from `source`.
    pub(super) fn items(&mut self, source: Source) -> Compiled {
        self.charge(costs::ITEMS);
        self.emit(Op::BeginItems(source));
        self.each_item(source)
    }

    /// Ends the list, or else passes a comma and goes on with it.
    pub(super) fn more_items(&mut self, source: Source) -> Compiled {
        if self.ends_list()? {
            self.emit(Op::EndItems(source));
            return Ok(());
        }
        self.each_item(source)
    }

    fn show_item_to_wedge(&mut self) {
        if self.origin.hooks.characters {
            self.call(rom::REREAD_ITEM);
        }
    }

    pub(super) fn each_item(&mut self, source: Source) -> Compiled {
        loop {
            self.charge(costs::ITEM);
            self.charge_on_pet(pet_costs::ITEM);
            let target = self.target()?;
            self.show_item_to_wedge();
            self.emit(if source == Source::Read {
                Op::FindData
            } else {
                Op::FetchItem(source)
            });
            match self.origin.hooks.characters {
                true => self.call_for(target.value_type(), rom::READ_ITEM),
                false => self.emit(Op::ParseItem(source, target.value_type())),
            }
            self.store(target);
            self.show_item_to_wedge();
            self.emit(Op::EndItem(source));
            if self.ends_list()? {
                self.emit(Op::EndItems(source));
                return Ok(());
            }
        }
    }
}
