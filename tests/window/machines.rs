//! The VIC-20 and the PETs, whose screens are read through the clipboard.

use breadbin::Model;

use super::desktop::Desktop;
use super::{at_the_prompt, quit};

fn wait_for_screen(desktop: &Desktop, text: &str) {
    desktop.wait_until(text, || {
        desktop.menu("c s");
        let screen = desktop.tool("xclip", &["-selection", "clipboard", "-o"]);
        screen.replace('\n', "").to_uppercase().contains(text)
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn each_machine_is_chosen_from_the_menu_and_has_every_sign_on_its_keyboard() {
    const SIGNS: &str = "AZ09+-*/=<>()[]@#$%&!?:;,.'";
    let mut desktop = at_the_prompt();
    desktop.copy("nothing yet");
    for (digit, model) in [(7, Model::Pet4032), (2, Model::Vic20), (8, Model::Pet8032)] {
        desktop.menu(&format!("a {digit}"));
        desktop.wait_for_picture_of(model);
        desktop.type_text(&format!("?{digit}*111\"{}\"\n", SIGNS.to_lowercase()));
        wait_for_screen(&desktop, &format!("{} {SIGNS}", digit * 111));
    }
    quit(&mut desktop);
}
