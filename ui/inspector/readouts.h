#pragma once

#include "physics/run/channels.h"

#include <QWidget>

#include <vector>

class QLabel;

namespace polhode::ui {

class Document;

/// What the run measures of one thing: values to read, and not to edit.
class Readouts : public QWidget {
    Q_OBJECT

public:
    Readouts(const Document& document, Id id);

    bool isEmpty() const { return rows_.empty(); }
    void refresh();

private:
    struct Readout {
        Channel channel;
        Dimension dimension;
        QLabel* value;
    };

    void add(const Channel& channel, const QString& label);

    const Document& document_;
    std::vector<Readout> rows_;
};

} // namespace polhode::ui
