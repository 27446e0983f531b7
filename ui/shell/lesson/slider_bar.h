#pragma once

#include "physics/core/id.h"

#include <QGridLayout>
#include <QScrollArea>

#include <vector>

namespace polhode::ui {

class Document;
class ParameterSlider;

/// A slider for each of the scene's parameters, or for those that its lesson chooses. It takes no
/// room while there are none.
class SliderBar : public QScrollArea {
    Q_OBJECT

public:
    explicit SliderBar(Document& document);

    /// The commands that add a parameter and a meter.
    QList<QAction*> commands() const { return commands_; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void arrange();

    Document& document_;
    QGridLayout* grid_;
    std::vector<Id> ids_;
    std::vector<ParameterSlider*> sliders_;
    QList<QAction*> commands_;
};

} // namespace polhode::ui
