#pragma once

#include <QList>
#include <QMenu>

namespace polhode::ui {

/// Several tools behind one button of the strip. The button shows the one that was used last, and
/// is down while that is in use.
class PaletteGroup : public QMenu {
public:
    PaletteGroup(const QString& name, const QString& title, const QList<QAction*>& tools,
                 QWidget* parent);
};

} // namespace polhode::ui
