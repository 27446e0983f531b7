#pragma once

#include <QMenu>

namespace polhode::ui {

class Document;

/// Repeats, aligns and spaces the selected things, as the scene starts them.
class ArrangeMenu : public QMenu {
    Q_OBJECT

public:
    ArrangeMenu(Document& document, QWidget* window);
};

} // namespace polhode::ui
