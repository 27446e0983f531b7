#pragma once

#include "ui/inspector/fields/field.h"

class QFileDialog;

namespace polhode::ui {

/// Opens a dialog for a model, or else for a picture. It deletes itself when it closes.
QFileDialog* askForFile(QWidget* parent, const QString& folder, bool model);

/// Makes a model of the thing's shape that has a row at `keys`, in the unit that its size suggests.
/// Throws `InputError`.
void takeModel(Scene& scene, Id thing, std::string_view keys, const QString& file);

/// A model's or a texture's path, shown from the scene's folder, with a button to choose it.
class FileField : public Field {
public:
    FileField(Subject& thing, const std::string& path, const Property& property);

    static bool suits(const Property& row) { return row.key == "file" || row.key == "texture"; }

private:
    void showValue(const Value& value, bool derived) override;
    void choose();

    Entry* entry_;
    QString file_;
};

} // namespace polhode::ui
