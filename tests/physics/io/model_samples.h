#pragma once

#include <QByteArray>

#include <vector>

/// The wedge of tests/support/models.h, in the other formats.
namespace polhode::samples {

template <class Number>
inline QByteArray bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()),
            static_cast<qsizetype>(numbers.size() * sizeof(Number))};
}

inline std::vector<std::vector<float>> wedgeFaces() {
    return {{0, 0, 0, 0, 2, 0, 1, 0, 0},
            {0, 0, 0, 1, 0, 0, 0, 0, 3},
            {0, 0, 0, 0, 0, 3, 0, 2, 0},
            {1, 0, 0, 0, 2, 0, 0, 0, 3}};
}

inline QByteArray textStl() {
    QByteArray text = "solid wedge\n";
    for (const std::vector<float>& face : wedgeFaces()) {
        text += "facet normal 0 0 0\nouter loop\n";
        for (std::size_t i = 0; i < face.size(); ++i) {
            text += (i % 3 == 0 ? "\nvertex " : " ") + QByteArray::number(face[i]);
        }
        text += "\nendloop\nendfacet\n";
    }
    return text + "endsolid wedge\n";
}

/// Many programs start the header as the text form starts.
inline QByteArray binaryStl() {
    QByteArray bytes = QByteArray("solid wedge").leftJustified(80) + bytesOf<quint32>({4});
    for (const std::vector<float>& face : wedgeFaces()) {
        bytes += QByteArray(12, 0) + bytesOf(face) + QByteArray(2, 0);
    }
    return bytes;
}

inline QByteArray redPly() {
    return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
           "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
           "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
           "0 0 0 255 0 0\n1 0 0 255 0 0\n0 2 0 255 0 0\n0 0 3 255 0 0\n"
           "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
}

/// The wedge, and then four bytes that stand for a picture.
inline QByteArray gltfBuffer() {
    QByteArray bytes;
    for (const std::vector<float>& face : wedgeFaces()) {
        bytes += bytesOf(face);
    }
    return bytes + "wood";
}

inline QByteArray gltf(const QByteArray& uri) {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"children": [1], "translation": [0, 5, 0]}, {"mesh": 0, "scale": [-2, 1, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"bufferView": 1, "mimeType": "image/png"}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 144},
                            {"buffer": 0, "byteOffset": 144, "byteLength": 4}],
            "buffers": [{)" +
           uri + R"("byteLength": 148}]})";
}

inline QByteArray glb() {
    constexpr quint32 textBytes = 2000;
    return "glTF" + bytesOf<quint32>({2, 28 + textBytes + 148, textBytes}) + "JSON" +
           gltf({}).leftJustified(textBytes) + bytesOf<quint32>({148}) + QByteArray("BIN", 4) +
           gltfBuffer();
}

inline QByteArray gltfWith(const QByteArray& uri) {
    return gltf(R"("uri": ")" + uri + "\",");
}

/// Two bodies of one model; the second has a texture too.
inline QByteArray sceneOf(const QByteArray& model) {
    const QByteArray shape = R"("shape": {"type": "mesh", "file": ")" + model + "\"}";
    return R"({"bodies": [{"name": "a", )" + shape + R"(}, {"name": "b", )" + shape +
           R"(, "appearance": {"texture": "bark.png"}}]})";
}

} // namespace polhode::samples
