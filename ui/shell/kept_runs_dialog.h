#pragma once

#include <QDialog>

namespace polhode::ui {

class Run;
struct KeptRun;

/// Lists the kept runs, each with its colour, its name and a button that removes it. A change
/// shows on the charts at once.
class KeptRunsDialog : public QDialog {
    Q_OBJECT

public:
    KeptRunsDialog(Run& run, QWidget* parent);

private:
    QWidget* makeRow(const KeptRun& kept);

    Run& run_;
};

} // namespace polhode::ui
