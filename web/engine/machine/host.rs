//! What the page does for the player. None of it calls back before it has returned.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn milliseconds() -> f64;

    #[wasm_bindgen(typescript_type = "T.Host")]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn draw(this: &Host, rgba: Clamped<&[u8]>, width: usize, top: usize);
    #[wasm_bindgen(method, js_name = sampleRate)]
    pub fn sample_rate(this: &Host) -> Option<u32>;
    /// Gives the speed at which the machine should go on: about 1.
    #[wasm_bindgen(method)]
    pub fn play(this: &Host, samples: Vec<i16>) -> f64;
    #[wasm_bindgen(method)]
    pub fn setup(this: &Host) -> JsValue;

    #[wasm_bindgen(method)]
    pub fn disks(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, js_name = ownDisk)]
    pub fn own_disk(this: &Host) -> String;
    #[wasm_bindgen(method)]
    pub fn disk(this: &Host, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = keepDisk)]
    pub fn keep_disk(this: &Host, name: &str, image: Vec<u8>);
    #[wasm_bindgen(method, js_name = createDisk)]
    pub fn create_disk(this: &Host) -> String;

    #[wasm_bindgen(method)]
    pub fn states(this: &Host) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn state(this: &Host, id: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = diskOfState)]
    pub fn disk_of_state(this: &Host, id: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = keepState)]
    pub fn keep_state(this: &Host, snapshot: Vec<u8>, disk: &str);
    #[wasm_bindgen(method, js_name = deleteState)]
    pub fn delete_state(this: &Host, id: &str);

    #[wasm_bindgen(method)]
    pub fn recent(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn open(this: &Host, request: JsValue);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str);
    #[wasm_bindgen(method, js_name = saveScreenshot)]
    pub fn save_screenshot(this: &Host, png: Vec<u8>);
    #[wasm_bindgen(method, js_name = keepSettings)]
    pub fn keep_settings(this: &Host, settings: JsValue);

    #[wasm_bindgen(method)]
    pub fn notice(this: &Host, text: &str);
    #[wasm_bindgen(method, js_name = basicError)]
    pub fn basic_error(this: &Host, message: &str, line: u16);
    /// A line has been entered at the prompt, which has left this program.
    #[wasm_bindgen(method)]
    pub fn typed(this: &Host, prg: Vec<u8>);
}
