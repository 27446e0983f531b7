#include "ui/shell/arrange/array_dialog.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "ui/document/document.h"
#include "ui/document/editing/arrange.h"
#include "ui/document/editing/clipboard_scene.h"
#include "ui/kit/plot/scale.h"
#include "ui/kit/reason_label.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace polhode::ui {

namespace {

constexpr int usualArrayCount = 5;
constexpr int mostInLine = 1000;

} // namespace

ArrayDialog::ArrayDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document),
      bounds_(placedBounds(document.scene(), document.selection().ids())),
      form_(new QFormLayout(this)), pattern_(new QComboBox), count_(new QSpinBox),
      rows_(new QSpinBox), axis_(new QComboBox), length_(new QLineEdit), reason_(new ReasonLabel) {
    setWindowTitle(tr("Array"));
    setAttribute(Qt::WA_DeleteOnClose);
    pattern_->addItems({tr("Line"), tr("Grid"), tr("Circle")});
    for (int axis = 0; axis < 3; ++axis) {
        if (axis != 1 || !document.scene().world.planar) {
            axis_->addItem(QChar('x' + axis), axis);
        }
    }
    for (QSpinBox* box : {count_, rows_}) {
        box->setRange(2, mostInLine);
        box->setValue(usualArrayCount);
    }
    const auto addRow = [this](const char* name, const QString& label, QWidget* field,
                               const QString& tip) {
        field->setObjectName(name);
        field->setToolTip(tip);
        form_->addRow(label, field);
    };
    addRow("array-pattern", tr("&Pattern"), pattern_, tr("How the copies are laid out"));
    addRow("array-count", tr("&Count"), count_, tr("How many there will be, with the original"));
    addRow("array-rows", tr("&Rows"), rows_, tr("How many rows the grid has"));
    addRow("array-axis", tr("&Along"), axis_, tr("The direction of the line"));
    addRow("array-length", tr("&Spacing"), length_, tr("A length, such as 0.2 m or 5 cm"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form_->addRow(reason_);
    form_->addRow(buttons);
    form_->setSizeConstraint(QLayout::SetFixedSize);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(pattern_, &QComboBox::currentIndexChanged, this, &ArrayDialog::showPattern);
    connect(axis_, &QComboBox::currentIndexChanged, this, &ArrayDialog::showPattern);
    connect(count_, &QSpinBox::valueChanged, this, &ArrayDialog::showPattern);
    showPattern();
}

void ArrayDialog::accept() {
    reason_->attempt([this] {
        addMovedCopies(document_, moves(), tr("Array"));
        QDialog::accept();
    });
}

ArrayDialog::Pattern ArrayDialog::pattern() const {
    return static_cast<Pattern>(pattern_->currentIndex());
}

Vec3 ArrayDialog::direction() const {
    return Vec3::Unit(axis_->currentData().toInt());
}

// Until a length is typed, it is one that keeps the copies apart.
void ArrayDialog::showPattern() {
    const bool circle = pattern() == Pattern::Circle;
    form_->setRowVisible(rows_, pattern() == Pattern::Grid);
    form_->setRowVisible(axis_, pattern() == Pattern::Line);
    static_cast<QLabel*>(form_->labelForField(length_))
        ->setText(circle ? tr("Ra&dius") : tr("&Spacing"));
    if (length_->isModified() || bounds_.isEmpty()) {
        return;
    }
    const Vec3 size = bounds_.sizes();
    const double width = pattern() == Pattern::Line
                             ? size.dot(direction())
                             : std::max(size.x(), size[document_.scene().world.planar ? 2 : 1]);
    const double length =
        copyPitch * width * (circle ? (1 + 1 / std::tan(pi / count_->value())) / 2 : 1);
    length_->setText(QString::fromStdString(formatQuantity(tidied(length), Dimension::Length)));
}

std::vector<Pose> ArrayDialog::moves() const {
    const double length = parseQuantity(length_->text().toStdString(), siUnit(Dimension::Length));
    if (length == 0 || !std::isfinite(length) || bounds_.isEmpty()) {
        throw InputError("", "the copies would all be in one place");
    }
    const Vec3 second = document_.scene().world.planar ? Vec3::UnitZ() : Vec3::UnitY();
    if (pattern() == Pattern::Circle) {
        return ringMoves(count_->value(), bounds_.center() + length * second,
                         Vec3::UnitX().cross(second));
    }
    return pattern() == Pattern::Line
               ? gridMoves(count_->value(), length * direction(), 1, Vec3::Zero())
               : gridMoves(count_->value(), length * Vec3::UnitX(), rows_->value(),
                           length * second);
}

} // namespace polhode::ui
