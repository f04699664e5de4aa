//! The common widgets. Try them with only the mouse, only the keyboard, and only a gamepad.

use sprightly::prelude::*;

fn main() -> Result<(), Error> {
    App::new("UI").logical_size(320, 180).redraw_on_demand(true).run(|_| {
        let mut ui = Ui::new();
        let (mut name, mut class, mut courage, mut is_brave) = ("Wren".to_owned(), 0, 7.0, true);
        let mut party: Vec<String> =
            ["Ash", "Birch", "Elm", "Fir", "Oak", "Yew"].map(String::from).into();
        Ok(move |frame: &mut Frame| {
            frame.set_background(Color::hex(0x3a4266));
            frame.ui(&mut ui, |ui| {
                ui.pane(Pane::new("New hero").titled().anchor(0.06, 0.5), |ui| {
                    ui.text_field("Name", &mut name);
                    ui.choice("Class", &mut class, &["Thief", "Knight", "Witch"]);
                    ui.slider("Courage", &mut courage, 0.0..=10.0, 1.0);
                    ui.checkbox("One life", &mut is_brave);
                    ui.tooltip("A hero who falls is gone for good.");
                    ui.columns(2, |ui, column| match column {
                        0 if ui.enabled(!name.is_empty()).button("Recruit") => {
                            party.push(name.clone())
                        }
                        1 if ui.button("Clear") => name.clear(),
                        _ => {}
                    });
                });
                ui.pane(Pane::new("Party").window().anchor(0.94, 0.5).width(120.0), |ui| {
                    ui.label("Pick one to dismiss.");
                    ui.list("Members", 80.0, |ui| party.retain(|member| !ui.button(member)));
                });
            });
        })
    })
}
