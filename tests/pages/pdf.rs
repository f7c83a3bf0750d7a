//! Just enough of a PDF writer to wrap a scan, or to set some text.

/// What one page shows.
pub struct Page {
    size: (u32, u32),
    rotation: u32,
    content: String,
    /// The entries of the scan's dictionary, and its data.
    scan: Option<(String, Vec<u8>)>,
}

impl Page {
    pub fn scan((width, height): (u32, u32), entries: &str, data: Vec<u8>) -> Self {
        let entries =
            format!("/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray{entries}");
        Self {
            size: (width / 2, height / 2),
            rotation: 0,
            content: format!("q {} 0 0 {} 0 0 cm /Scan Do Q\n", width / 2, height / 2),
            scan: Some((entries, data)),
        }
    }

    pub fn letter() -> Self {
        Self {
            size: (612, 792),
            rotation: 0,
            content: String::new(),
            scan: None,
        }
    }

    pub fn rotated(self, rotation: u32) -> Self {
        Self { rotation, ..self }
    }

    /// Rows in `Courier` or `Times-Roman`, from a place counted from the top left.
    pub fn with_text(mut self, font: &str, size: u32, (x, y): (u32, u32), rows: &str) -> Self {
        let top = self.size.1 - y;
        self.content += &format!("BT /{font} {size} Tf {x} {top} Td {} TL\n", size + 1);
        for row in rows.lines() {
            let row = row.replace('(', "\\(").replace(')', "\\)");
            self.content += &format!("({row}) Tj T*\n");
        }
        self.content += "ET\n";
        self
    }

    /// The text that follows is invisible, as another program's reading of a scan is.
    pub fn hiding(mut self) -> Self {
        self.content += "3 Tr\n";
        self
    }
}

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    let head = format!("<<{entries}/Length {}>>\nstream\n", data.len());
    [head.as_bytes(), data, b"\nendstream"].concat()
}

pub fn document(pages: &[Page], trailer: &str) -> Vec<u8> {
    const FIRST_PAGE: usize = 3;
    const OBJECTS_TO_A_PAGE: usize = 3;
    let number = |index: usize| FIRST_PAGE + OBJECTS_TO_A_PAGE * index;
    let kids: String = (0..pages.len())
        .map(|index| format!("{} 0 R ", number(index)))
        .collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Count {}/Kids[{kids}]>>", pages.len()).into(),
    ];
    let font = |name| {
        format!("/{name}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>")
    };
    let fonts = ["Courier", "Times-Roman"].map(font).concat();
    for (index, page) in pages.iter().enumerate() {
        let ((width, height), content, scan) = (page.size, number(index) + 1, number(index) + 2);
        let resources = format!("/Resources<</Font<<{fonts}>>/XObject<</Scan {scan} 0 R>>>>");
        let shape = format!("/MediaBox[0 0 {width} {height}]/Rotate {}", page.rotation);
        objects.push(
            format!("<</Type/Page/Parent 2 0 R{shape}{resources}/Contents {content} 0 R>>").into(),
        );
        objects.push(stream("", page.content.as_bytes()));
        objects.push(
            page.scan
                .as_ref()
                .map_or(b"null".to_vec(), |(entries, data)| stream(entries, data)),
        );
    }
    let (mut file, size) = (b"%PDF-1.5\n".to_vec(), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(
            [
                format!("{number} 0 obj\n").as_bytes(),
                &object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    table += &format!(
        "trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{}\n%%EOF\n",
        file.len()
    );
    [file, table.into()].concat()
}
