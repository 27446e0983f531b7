#pragma once

#include "physics/scene/body/body.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;

namespace polhode::ui {

/// Asks what a model's file does not say: its unit, which way is up, and whether it moves.
class ModelDialog : public QDialog {
    Q_OBJECT

public:
    ModelDialog(Mesh mesh, QWidget* parent);

    /// Scaled and turned as chosen, at the origin, and with no name.
    Body body() const;

private:
    void showSize();

    Mesh mesh_;
    QComboBox* unit_;
    QComboBox* up_;
    QCheckBox* moves_;
    QLabel* size_;
};

} // namespace polhode::ui
