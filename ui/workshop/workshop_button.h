#pragma once

#include "ui/kit/described.h"

#include <QPushButton>

namespace polhode::ui {

/// A button that Enter in a field does not press.
inline QPushButton* makeWorkshopButton(const QString& name, const QString& text,
                                       const QString& tip) {
    QPushButton* button = described(new QPushButton(text), name, QString(text).remove('&'), tip);
    button->setAutoDefault(false);
    return button;
}

} // namespace polhode::ui
