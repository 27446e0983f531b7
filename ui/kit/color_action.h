#pragma once

#include <QAction>
#include <QColor>

class QLineEdit;

namespace polhode::ui {

/// A swatch at the start of a text box. A click on it asks for a colour.
class ColorAction : public QAction {
    Q_OBJECT

public:
    explicit ColorAction(QLineEdit& box);

    void setColor(const QColor& color);

Q_SIGNALS:
    void chosen(const QColor& color);

private:
    QColor color_;
};

} // namespace polhode::ui
