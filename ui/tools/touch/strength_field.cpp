#include "ui/tools/touch/strength_field.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/tools/tool.h"
#include "ui/view/scene_view.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include <utility>

namespace polhode::ui {

StrengthField::StrengthField(const Document& document, SceneView& view, Wording wording,
                             Dimension dimension, std::function<double()> usual)
    : QWidgetAction(nullptr), view_(view), wording_(std::move(wording)), dimension_(dimension),
      usual_(std::move(usual)), field_(new QLineEdit) {
    field_->setObjectName(wording_.name);
    field_->setAccessibleName(wording_.accessibleName);
    field_->setToolTip(wording_.toolTip);
    field_->setFixedWidth(field_->fontMetrics().horizontalAdvance("0.00000 mN"));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(12, 0, 6, 0);
    layout->addWidget(new QLabel(wording_.label));
    layout->addWidget(field_);
    layout->addStretch();
    setDefaultWidget(row);
    setToolTip(wording_.toolTip);

    connect(field_, &QLineEdit::editingFinished, this, [this] { commitTypedText(); });
    connect(&document, &Document::loaded, this, [this] { chosen_.reset(); });
    connect(&document, &Document::sceneChanged, this, &StrengthField::showValue);
    connect(&document.run(), &Run::becameIdle, this, &StrengthField::showValue);
    connect(this, &QAction::visibleChanged, this, &StrengthField::showValue);
    showValue();
}

void StrengthField::showValue() {
    if (!field_->isModified()) {
        field_->setText(valueText());
    }
}

QString StrengthField::valueText() const {
    return QString::fromStdString(formatQuantity(value(), dimension_));
}

void StrengthField::commitTypedText() {
    if (field_->isModified()) {
        try {
            const double typed = parseQuantity(field_->text().toStdString(), siUnit(dimension_));
            if (!std::isfinite(typed) || typed <= 0) {
                throw InputError("", wording_.refusal.toStdString());
            }
            chosen_ = typed;
        } catch (const InputError& error) {
            tellAt(view_, QString::fromUtf8(error.what()),
                   view_.mapFromGlobal(field_->mapToGlobal(field_->rect().bottomLeft())));
            field_->setStyleSheet("border: 1px solid #d64c4c");
            return;
        }
    }
    field_->setStyleSheet({});
    field_->setText(valueText());
    if (field_->hasFocus()) {
        view_.setFocus();
    }
}

} // namespace polhode::ui
