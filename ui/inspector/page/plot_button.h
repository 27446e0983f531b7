#pragma once

#include "physics/scene/view_settings.h"

#include <QToolButton>

#include <string>
#include <vector>

namespace polhode::ui {

class Subject;

/// Puts a quantity of the inspected things on one of the scene's charts, or takes it off. A vector
/// brings its three parts. It is named as in "plot:speed".
class PlotButton : public QToolButton {
    Q_OBJECT

public:
    /// `title` is for a new chart, should none suit the quantity.
    PlotButton(const Subject& subject, std::string quantity, QString title);

    static std::vector<Channel> channelsOf(const Subject& subject, const std::string& quantity);

    void refresh();

private:
    void plot(bool wanted);

    const Subject& subject_;
    std::string quantity_;
    QString title_;
};

} // namespace polhode::ui
