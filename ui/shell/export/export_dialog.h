#pragma once

#include "ui/shell/export/studio.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace polhode::ui {

class QuantityEntry;
class ReasonLabel;

/// Asks for the size of a picture, and for a movie its span, pace and format too.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Kind { Picture, Movie };

    /// It starts from `plan`.
    ExportDialog(Kind kind, const MoviePlan& plan, QWidget* parent);

    /// As it was accepted, with no file yet.
    const MoviePlan& plan() const { return plan_; }
    /// "png", "mp4" or "gif"
    QString suffix() const;

    void accept() override;

private:
    void addSizeRow(QFormLayout& form);
    void addMovieRows(QFormLayout& form);
    /// Throws `InputError`.
    void readForm();
    void showLength();

    Kind kind_;
    MoviePlan plan_;
    ReasonLabel* reason_;
    QSpinBox* width_;
    QSpinBox* height_;
    QCheckBox* charts_;
    QuantityEntry* from_ = nullptr;
    QuantityEntry* until_ = nullptr;
    QuantityEntry* slowMotion_ = nullptr;
    QuantityEntry* rate_ = nullptr;
    QComboBox* format_ = nullptr;
    QLabel* length_ = nullptr;
};

} // namespace polhode::ui
