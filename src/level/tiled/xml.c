// Tiled's XML, read into the tree that Tiled would have written as JSON.
#include "level/tiled/map.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MEMBERS = 64 };

typedef enum XmlMapping {
    LISTED,  // an object, added to the parent's list
    MEMBER,  // an object, which is a member of the parent
    MERGED,  // its attributes and children are the parent's
    IMAGE,   // merged, under the names that JSON has for its attributes
    POINTS,  // a list of points
    IGNORED, // with all that is in it
} XmlMapping;

typedef struct XmlRule {
    const char *element;
    XmlMapping mapping;
    const char *name; // of the list or member
    const char *type; // what JSON calls this kind of layer
    const char *text; // the member that holds the element's text
} XmlRule;

static const XmlRule rules[] = {
    {"tile", LISTED, .name = "tiles"},
    {"object", LISTED, .name = "objects"},
    {"property", LISTED, "properties", .text = "value"},
    {"item", LISTED, "items", .text = "value"},
    {"objecttype", LISTED, .name = "objecttypes"},
    {"layer", LISTED, "layers", .type = "tilelayer"},
    {"imagelayer", LISTED, "layers", .type = "imagelayer"},
    {"objectgroup", LISTED, "layers", .type = "objectgroup"},
    {"group", LISTED, "layers", .type = "group"},
    {"tileset", LISTED, .name = "tilesets"},
    {"frame", LISTED, .name = "animation"},
    {"chunk", LISTED, "chunks", .text = "data"},
    {"tileoffset", MEMBER, .name = "tileoffset"},
    {"ellipse", MEMBER, .name = "ellipse"},
    {"capsule", MEMBER, .name = "capsule"},
    {"point", MEMBER, .name = "point"},
    {"text", MEMBER, "text", .text = "text"},
    {"polygon", POINTS, .name = "polygon"},
    {"polyline", POINTS, .name = "polyline"},
    {"data", MERGED, .text = "data"},
    {"image", .mapping = IMAGE},
    {"properties", .mapping = MERGED},
    {"animation", .mapping = MERGED},
};

static const XmlRule ignored = {.mapping = IGNORED}, root_rule = {.mapping = MEMBER};

typedef struct OpenElement {
    const XmlRule *rule;
    cJSON *node;
} OpenElement;

typedef struct XmlReader {
    Loader *loader;
    XML_Parser parser;
    cJSON *root;
    OpenElement open[MAX_NESTING];
    int depth;
    ARRAY(char) text; // since the last element that is not a cell began
    bool failed;
} XmlReader;

static void stop_unless(XmlReader *reader, bool fine) {
    if (!fine) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

// Takes `value`, and returns it, or NULL.
static cJSON *add(XmlReader *reader, cJSON *parent, const char *name, cJSON *value) {
    Loader *loader = reader->loader;
    bool added = parent && dio_spend(loader, BYTES_PER_VALUE) &&
                 (!name || cJSON_GetArraySize(parent) < MAX_MEMBERS ||
                  dio_past_limit(loader, "an element has more than %d attributes", MAX_MEMBERS)) &&
                 dio_allocated(loader, name ? cJSON_AddItemToObject(parent, name, value)
                                            : cJSON_AddItemToArray(parent, value));
    stop_unless(reader, added);
    if (!added)
        cJSON_Delete(value);
    return added ? value : NULL;
}

static cJSON *new_object(const XmlReader *reader) {
    cJSON *object = cJSON_CreateObject();
    if (object)
        object->valueint = reader->loader->place.line;
    return object;
}

static cJSON *add_listed(XmlReader *reader, cJSON *parent, const char *name) {
    cJSON *list = json_member(parent, name);
    if (!cJSON_IsArray(list))
        list = add(reader, parent, name, cJSON_CreateArray());
    return add(reader, list, NULL, new_object(reader));
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return fallback;
}

static void add_points(XmlReader *reader, cJSON *parent, const char *name, const char *text) {
    while (*(text += strspn(text, " ")) && !reader->failed) {
        float x = 0, y = 0;
        text = dio_scan_number(text, &x);
        text = text && *text == ',' ? dio_scan_number(text + 1, &y) : NULL;
        if (!text) {
            stop_unless(reader, dio_problem(reader->loader, "points must be as in '0,0 16,8'"));
            return;
        }
        cJSON *point = add_listed(reader, parent, name);
        add(reader, point, "x", cJSON_CreateNumber((double)x));
        add(reader, point, "y", cJSON_CreateNumber((double)y));
    }
}

static void add_image(XmlReader *reader, cJSON *parent, const char **attributes) {
    const char *clear = attribute(attributes, "trans", NULL),
               *width = attribute(attributes, "width", NULL);
    add(reader, parent, "image", cJSON_CreateString(attribute(attributes, "source", "")));
    if (width)
        add(reader, parent, "imagewidth", cJSON_CreateString(width));
    if (clear)
        add(reader, parent, "transparentcolor", cJSON_CreateString(clear));
}

static void add_text(XmlReader *reader, const char *text, int length) {
    bool room = dio_allocated(reader->loader,
                              array_reserve(&reader->text, reader->text.count + length + 1));
    stop_unless(reader, room);
    if (room) {
        memcpy(reader->text.items + reader->text.count, text, (size_t)length);
        reader->text.count += length;
        reader->text.items[reader->text.count] = 0;
    }
}

static const XmlRule *find_rule(const char *element) {
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (strcmp(rules[i].element, element) == 0)
            return &rules[i];
    return &ignored;
}

static OpenElement open_child(XmlReader *reader, OpenElement parent, const char *element,
                              const char **attributes) {
    const XmlRule *rule = parent.node ? find_rule(element) : &ignored;
    // A cell that is an element of its own becomes one more value of CSV.
    if (parent.rule->text && strcmp(element, "tile") == 0) {
        const char *gid = attribute(attributes, "gid", "0");
        add_text(reader, gid, (int)strlen(gid));
        add_text(reader, ",", 1);
        return (OpenElement){&ignored, NULL};
    }
    reader->text.count = 0;
    if (rule->mapping == IMAGE)
        add_image(reader, parent.node, attributes);
    if (rule->mapping == POINTS)
        add_points(reader, parent.node, rule->name, attribute(attributes, "points", ""));
    else if (rule->mapping == MERGED || rule->mapping == IMAGE)
        return (OpenElement){rule, parent.node};
    else if (rule->mapping == MEMBER)
        return (OpenElement){rule, add(reader, parent.node, rule->name, new_object(reader))};
    else if (rule->mapping == LISTED)
        return (OpenElement){rule, add_listed(reader, parent.node, rule->name)};
    return (OpenElement){&ignored, NULL};
}

// Expat may call a handler or two after it has been stopped.
static bool enter_handler(XmlReader *reader) {
    reader->loader->place.line = (int)XML_GetCurrentLineNumber(reader->parser);
    return !reader->failed;
}

static void on_start(void *user, const char *element, const char **attributes) {
    XmlReader *reader = user;
    if (!enter_handler(reader))
        return;
    if (reader->depth == MAX_NESTING) {
        stop_unless(reader, dio_past_limit(reader->loader, "nested past the limit of %d levels",
                                           MAX_NESTING));
        return;
    }
    OpenElement open;
    if (reader->depth > 0) {
        open = open_child(reader, reader->open[reader->depth - 1], element, attributes);
    } else {
        open = (OpenElement){&root_rule, reader->root = new_object(reader)};
        stop_unless(reader, dio_allocated(reader->loader, open.node));
    }
    const char *type = reader->depth > 0 ? open.rule->type : element;
    if (type)
        add(reader, open.node, "type", cJSON_CreateString(type));
    for (; open.node && open.rule->mapping != IMAGE && *attributes && !reader->failed;
         attributes += 2)
        add(reader, open.node, attributes[0], cJSON_CreateString(attributes[1]));
    reader->open[reader->depth++] = open;
}

static void on_text(void *user, const char *text, int length) {
    XmlReader *reader = user;
    if (!reader->failed && reader->open[reader->depth - 1].rule->text)
        add_text(reader, text, length);
}

static void on_end(void *user, const char *element) {
    XmlReader *reader = user;
    (void)element;
    if (reader->failed)
        return;
    OpenElement open = reader->open[--reader->depth];
    if (open.rule->text && reader->text.count > 0) {
        add(reader, open.node, open.rule->text, cJSON_CreateString(reader->text.items));
        reader->text.count = 0;
    }
}

// Old maps name a DTD, which is harmless as it is never fetched. Declarations are not.
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    XmlReader *reader = user;
    (void)name, (void)system_id, (void)public_id;
    if (enter_handler(reader) && has_declarations)
        stop_unless(
            reader,
            dio_problem(
                reader->loader,
                "XML entity and other declarations are refused, as they can expand without limit"));
}

const cJSON *dio_tiled_parse_xml(Loader *loader, const char *text, size_t size) {
    XmlReader reader = {.loader = loader, .parser = XML_ParserCreate(NULL)};
    if (!dio_allocated(loader, reader.parser))
        return NULL;
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool parsed = XML_Parse(reader.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && enter_handler(&reader))
        dio_report(loader, "this is not valid XML: %s",
                   XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    free(reader.text.items);
    const cJSON *root = dio_json_keep(loader, reader.root);
    return parsed && !reader.failed ? root : NULL;
}
