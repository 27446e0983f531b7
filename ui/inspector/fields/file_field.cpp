#include "ui/inspector/fields/file_field.h"

#include "physics/io/scene_assets.h"
#include "physics/scene/formula/formulas.h"
#include "ui/document/document.h"
#include "ui/inspector/model_dialog.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/icons.h"

#include <QAction>
#include <QFileDialog>

namespace polhode::ui {

QFileDialog* askForFile(QWidget* parent, const QString& folder, bool model) {
    auto* dialog =
        new QFileDialog(parent, Field::tr("Choose a File"), folder,
                        model ? Field::tr("Models (*.obj *.stl *.ply *.gltf *.glb *.3mf)")
                              : Field::tr("Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.svg)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

void takeModel(Scene& scene, Id thing, std::string_view keys, const QString& file) {
    const Node shape = findSlot(nodeOf(scene, thing), keys).owner;
    clearFormulas(scene, thing, keys.substr(0, keys.rfind('.')));
    *static_cast<Shape*>(shape.object) = openModel(
        file, findById(scene.tops, thing) != nullptr ? ModelUse::TopPart : ModelUse::Body);
}

FileField::FileField(Subject& thing, const std::string& path, const Property& property)
    : Field(thing, path, property),
      entry_(makeEntry([this](Scene& scene, const std::string& text) { set(scene, text); })) {
    place(entry_);
    QAction* browse = entry_->addAction(icon("open"), QLineEdit::LeadingPosition);
    browse->setToolTip(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, &FileField::choose);
}

void FileField::showValue(const Value& value, bool derived) {
    const auto& file = std::get<std::string>(value);
    file_ = QString::fromStdString(file);
    entry_->showValue(
        QString::fromStdString(pathFrom(file, subject().document().path().toStdString())), derived);
}

void FileField::choose() {
    const QFileInfo beside(QFileInfo(file_).isAbsolute() ? file_ : subject().document().path());
    const QFileDialog* dialog = askForFile(this, beside.path(), row().key == "file");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        commit([&](Scene& scene) {
            row().key == "file" ? takeModel(scene, subject().id(), keys(), file)
                                : set(scene, file.toStdString());
        });
    });
}

} // namespace polhode::ui
