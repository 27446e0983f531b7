#pragma once

#include "physics/scene/body/body.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;

namespace polhode::ui {

enum class ModelUse { Body, TopPart };

/// Reads a model, in the unit that its size suggests for this use. Throws `InputError`.
Mesh openModel(const QString& file, ModelUse use);

/// Asks what a model's file does not say: its unit, which way is up, and either whether it moves or
/// where a top's axis goes through it.
class ModelDialog : public QDialog {
    Q_OBJECT

public:
    ModelDialog(Mesh mesh, ModelUse use, QWidget* parent);

    /// Scaled and turned as chosen, at the origin, and with no name.
    Body body() const;
    /// The same as one shape, with its z on a top's axis.
    Shape partShape() const;

private:
    void showSize();

    Mesh mesh_;
    QComboBox* unit_;
    QComboBox* up_;
    QCheckBox* moves_;
    QCheckBox* centers_;
    QLabel* size_;
};

} // namespace polhode::ui
