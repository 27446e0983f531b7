#include "ui/inspector/fields/spin_direction_field.h"

#include "ui/inspector/subject.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace polhode::ui {

SpinDirectionField::SpinDirectionField(Subject& thing, const std::string& path,
                                       const Property& property)
    : Field(thing, path, property),
      left_(makeButton("left", tr("Left"), tr("Counter-clockwise from above: positive spin."), 1)),
      right_(makeButton("right", tr("Right"), tr("Clockwise from above: negative spin."), -1)) {
    label()->setText(tr("Direction"));
    auto* pair = new QWidget;
    auto* layout = new QHBoxLayout(pair);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(left_);
    layout->addWidget(right_);
    place(pair);
}

QToolButton* SpinDirectionField::makeButton(const QString& part, const QString& text,
                                            const QString& sentence, double sign) {
    auto* button = new QToolButton;
    describe(button, part);
    button->setText(text);
    button->setToolTip(plainToolTip(sentence));
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus); // after a click, Space still plays
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, [this, sign] {
        commit([&](Scene& scene) {
            if (const double spin = std::get<double>(valueIn(scene)); spin * sign < 0) {
                set(scene, -spin);
            }
        });
        if (!subject().isRetired()) {
            refresh();
        }
    });
    return button;
}

// Tops that spin at different rates may still agree in direction, so all the values count.
void SpinDirectionField::markMixed(const std::vector<Value>& values) {
    const auto spin = [](const Value& value) { return std::get<double>(value); };
    const auto [least, most] = std::ranges::minmax(values, {}, spin);
    for (QToolButton* button : {left_, right_}) {
        button->setChecked(button == left_ ? spin(least) > 0 : spin(most) < 0);
        button->setEnabled(spin(least) != 0 || spin(most) != 0);
        QFont lettering = font();
        lettering.setBold(button->isChecked());
        button->setFont(lettering);
    }
}

} // namespace polhode::ui
