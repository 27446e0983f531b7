#pragma once

#include <QDialog>

namespace polhode::ui {

/// The manual's pages, which are built into the program, beside a list of them.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);
};

} // namespace polhode::ui
