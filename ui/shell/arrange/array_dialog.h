#pragma once

#include "physics/core/math.h"

#include <QDialog>

#include <vector>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace polhode::ui {

class Document;
class ReasonLabel;

/// Asks how to repeat the selection: along a line, on a grid or round a circle.
class ArrayDialog : public QDialog {
    Q_OBJECT

public:
    ArrayDialog(Document& document, QWidget* parent);

    /// Adds the copies, or else stays open and says why not.
    void accept() override;

private:
    enum class Pattern { Line, Grid, Circle };

    Pattern pattern() const;
    Vec3 direction() const;
    void showPattern();
    std::vector<Pose> moves() const;

    Document& document_;
    Bounds bounds_; ///< of the selection
    QFormLayout* form_;
    QComboBox* pattern_;
    QSpinBox* count_;
    QSpinBox* rows_;
    QComboBox* axis_;
    QLineEdit* length_;
    ReasonLabel* reason_;
};

} // namespace polhode::ui
