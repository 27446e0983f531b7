#pragma once

#include <QWidget>

namespace polhode::ui {

/// Gives a control its object name, its name for screen readers and its tooltip, and returns it.
template <class Widget>
Widget* described(Widget* control, const QString& name, const QString& title, const QString& tip) {
    control->setObjectName(name);
    control->setAccessibleName(title);
    control->setToolTip(tip);
    return control;
}

} // namespace polhode::ui
