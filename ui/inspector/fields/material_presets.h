#pragma once

#include <QWidget>

namespace polhode::ui {

class ReasonLabel;
class SteadyComboBox;
class Subject;

/// Fills in the material and the density of the inspected bodies. The scene holds only the values,
/// so the name on show is that of the preset which they match.
class MaterialPresets : public QWidget {
    Q_OBJECT

public:
    explicit MaterialPresets(Subject& subject);

    void refresh();

private:
    void choose(int index);

    Subject& subject_;
    SteadyComboBox* box_;
    ReasonLabel* reason_;
};

} // namespace polhode::ui
