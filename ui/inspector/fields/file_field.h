#pragma once

#include "ui/inspector/fields/field.h"

class QFileDialog;

namespace polhode::ui {

/// Opens a dialog for a model, or else for a picture. It deletes itself when it closes.
QFileDialog* askForFile(QWidget* parent, const QString& folder, bool model);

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
